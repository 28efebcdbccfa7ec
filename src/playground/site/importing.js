/** @file Makes a project of what the user drops or picks, or of a zip on this site. */

import { pick } from '../../web/pages/frame.js';
import { Project } from './project.js';

/** @import { Engine } from './engine.js' */

/** @typedef {[path: string, file: Blob][]} Picked */

/** Several times the largest of the students' games that were tried. */
const MAX_MEGABYTES = 256;
const MAX_FILES = 5000;

/** @param {string} path */
const isHidden = (path) => path.split('/').some((part) => /^(\..*|node_modules|__MACOSX)$/.test(part));

function tooLarge() {
  return new Error(
    pick(
      `That is too much for the playground, which takes up to ${MAX_FILES} files and ${MAX_MEGABYTES} MB.`,
      `Es demasiado: acá entran hasta ${MAX_FILES} archivos y ${MAX_MEGABYTES} MB.`,
    ),
  );
}

/**
 * The files that were dropped, those inside folders included.
 * @param {DataTransfer} transfer
 * @returns {Promise<Picked>}
 */
export async function dropped(transfer) {
  const pending = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  // What is dragged out of another page or program is on no disk.
  if (pending.length === 0) return [...transfer.files].map((file) => [file.name, file]);
  /** @type {Picked} */
  const files = [];
  for (const entry of pending) {
    if (pending.length > 2 * MAX_FILES) throw tooLarge();
    if (isHidden(entry.name)) continue;
    if (entry.isFile) {
      const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
      files.push([entry.fullPath.slice(1), file]);
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const next = () => /** @type {Promise<FileSystemEntry[]>} */ (new Promise((...ends) => reader.readEntries(...ends)));
    for (let some = await next(); some.length > 0; some = await next()) pending.push(...some);
  }
  return files;
}

/** @param {Picked} picked */
export async function read(picked) {
  const files = picked.filter(([path]) => !isHidden(path));
  if (files.length > MAX_FILES || files.reduce((sum, [, file]) => sum + file.size, 0) > MAX_MEGABYTES << 20) throw tooLarge();
  const bytes = await Promise.all(files.map(([, file]) => file.arrayBuffer()));
  return new Map(files.map(([path], index) => [path, new Uint8Array(bytes[index])]));
}

/**
 * @param {Picked} picked A zip, a folder's files, or loose ones.
 * @param {Engine} engine
 */
export async function projectOf(picked, engine) {
  const files = await read(picked);
  const [path = ''] = files.keys();
  const name = path.includes('/') ? path.split('/')[0] : path.replace(/\.\w+$/, '');
  return new Project(name, await engine.call('gather', files));
}

/**
 * @param {string} path From the page's own address.
 * @param {Engine} engine
 */
export async function projectAt(path, engine) {
  const address = new URL(path, location.href);
  if (address.origin !== location.origin) {
    throw new Error(pick('Only a zip on this same site can be played.', 'Solo se puede jugar un zip de este mismo sitio.'));
  }
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) {
    throw new Error(pick(`${path} is not on this site, or couldn't be downloaded.`, `${path} no está en este sitio, o no se pudo bajar.`));
  }
  if (Number(response.headers.get('content-length')) > MAX_MEGABYTES << 20) throw tooLarge();
  return projectOf([[`${path.split('/').at(-1)?.replace(/\.zip$/i, '')}.zip`, await response.blob()]], engine);
}
