/** @file Links that carry a project in their fragment: `#v=1&name=…&zip=…`, the zip in URL-safe Base64. */

import { pick } from '../../web/pages/frame.js';
import { Project } from './project.js';

/** @import { Engine } from './engine.js' */

const VERSION = 1;
/** Every browser takes an address of this length, though not every chat does. */
const MAX_ZIP_BYTES = 300_000;
/** Pictures and sounds travel only if they are this small in all. */
const MAX_MEDIA_BYTES = 24_000;

/**
 * @param {Project} project
 * @param {Engine} engine
 */
export async function linkTo(project, engine) {
  const mediaBytes = [...project.files.values()].reduce((sum, it) => sum + (typeof it === 'string' ? 0 : it.length), 0);
  const isWhole = mediaBytes <= MAX_MEDIA_BYTES;
  const zip = await engine.call('pack', isWhole ? project.files : project.texts());
  if (zip.length > MAX_ZIP_BYTES) {
    throw new Error(
      pick(
        'This project is too large for a link. Use "Download", and send the zip.',
        'Este proyecto es demasiado grande para un link. Usá "Descargar" y mandá el zip.',
      ),
    );
  }
  const letters = btoa(Array.from(zip, (byte) => String.fromCharCode(byte)).join(''));
  const safe = letters.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const fragment = new URLSearchParams({ v: String(VERSION), name: project.name, zip: safe });
  return { address: `${location.origin}${location.pathname}#${fragment}`, isWhole };
}

/**
 * @param {URLSearchParams} fragment
 * @param {Engine} engine
 */
export async function projectIn(fragment, engine) {
  const letters = fragment.get('zip') ?? '';
  if (Number(fragment.get('v')) > VERSION) {
    throw new Error(
      pick('This link was made by a newer playground than this one.', 'Este link se hizo con una versión más nueva que esta.'),
    );
  }
  if ((letters.length * 3) / 4 > MAX_ZIP_BYTES) {
    throw new Error(pick('This link is too long to be opened.', 'Este link es demasiado largo para abrirlo.'));
  }
  try {
    const zip = Uint8Array.from(atob(letters.replaceAll('-', '+').replaceAll('_', '/')), (it) => it.charCodeAt(0));
    const name = fragment.get('name')?.replace(/ \((shared copy|copia compartida)\)$/, '').slice(0, 80) || 'link';
    return new Project(pick(`${name} (shared copy)`, `${name} (copia compartida)`), await engine.call('gather', new Map([['link.zip', zip]])));
  } catch {
    throw new Error(
      pick(
        'This link is damaged: it may have been cut short when it was copied. Ask for it again.',
        'Este link está dañado: tal vez se cortó al copiarlo. Pedilo de nuevo.',
      ),
    );
  }
}
