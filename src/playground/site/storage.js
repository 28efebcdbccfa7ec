/**
 * @file Keeps projects in the browser, and the tabs that have one open in step.
 *
 * Texts go to `localStorage` at each keystroke, since its writes are done at once and other tabs hear of them. Pictures
 * and sounds wouldn't fit there, and go to IndexedDB. `docs/playground.md` has the format.
 */

import { createStore, del, delMany, getMany, keys, set } from 'idb-keyval';

import { pick } from '../../web/pages/frame.js';
import { notify } from './notices.js';
import { Project } from './project.js';

const VERSION = 1;
const PREFIX = 'wlk/projects/';

const media = createStore('wlk', 'media');

/** @param {string} id */
const mediaKeys = async (id) => (await keys(media)).map(String).filter((key) => key.startsWith(`${PREFIX}${id}/`));

/** @returns {string[]} None, if storage is disabled. */
function textKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/**
 * @param {string} id
 * @returns {{ version: number, name: string, hasMedia?: boolean }}
 */
function cover(id) {
  try {
    const { version, name, hasMedia } = JSON.parse(localStorage.getItem(PREFIX + id) ?? '');
    return { version, name: String(name), hasMedia };
  } catch {
    return { version: VERSION, name: id };
  }
}

/** The stored projects, newest first. */
export function storedProjects() {
  const ids = textKeys().map((key) => key.slice(PREFIX.length)).filter((id) => !id.includes('/'));
  return ids.sort().reverse().map((id) => ({ id, name: cover(id).name }));
}

/** @param {string} id */
export async function load(id) {
  if (!storedProjects().some((stored) => stored.id === id)) {
    throw new Error(
      pick(
        'That project is not in this browser. To take one elsewhere, use "Share" or "Download".',
        'Ese proyecto no está en este navegador. Para llevarlo a otro lado, usá "Compartir" o "Descargar".',
      ),
    );
  }
  const [{ version, name, hasMedia }, prefix] = [cover(id), `${PREFIX}${id}/`];
  if (version > VERSION) {
    throw new Error(
      pick(
        'That project was stored by a newer playground. Reload the page.',
        'Ese proyecto se guardó con una versión más nueva. Recargá la página.',
      ),
    );
  }
  const project = new Project(name, new Map());
  const stored = hasMedia ? await mediaKeys(id).catch(() => []) : [];
  const contents = stored.length > 0 ? await getMany(stored, media) : [];
  stored.forEach((key, index) => project.files.set(key.slice(prefix.length), contents[index]));
  for (const key of textKeys().filter((it) => it.startsWith(prefix))) {
    project.files.set(key.slice(prefix.length), localStorage.getItem(key) ?? '');
  }
  return project;
}

/** Stores a project's changes from the first one on, so that merely looking at an example leaves nothing behind. */
export class Keeper {
  /** Hears that the project has been stored for the first time. */
  onStored = () => {};
  #project;
  /** The texts that this tab last saw in storage. @type {Map<string, unknown>} */
  #seen;
  /** @type {Set<string>} */
  #unsaved = new Set();
  /** The pictures and sounds that are on their way. @type {Set<Promise<unknown>>} */
  #writing = new Set();
  #closing = new AbortController();

  /**
   * @param {Project} project
   * @param {string | null} id Nothing, if it isn't stored yet.
   */
  constructor(project, id) {
    this.#project = project;
    this.id = id;
    this.#seen = id ? project.texts() : new Map();
    project.listeners.add(({ path, isFromElsewhere }) => isFromElsewhere || this.store(path));
    const { signal } = this.#closing;
    addEventListener('storage', (event) => this.#hear(event), { signal });
    addEventListener('beforeunload', (event) => this.#unsaved.size + this.#writing.size > 0 && event.preventDefault(), { signal });
  }

  async isAllStored() {
    await Promise.all(this.#writing);
    return this.#unsaved.size === 0;
  }

  close() {
    this.#closing.abort();
  }

  /** @param {string[]} paths Those that changed. */
  store(...paths) {
    const { name, files } = this.#project;
    (this.id ? paths : [...paths, ...files.keys()]).forEach((path) => this.#unsaved.add(path));
    const id = (this.id ??= `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`);
    try {
      const before = localStorage.getItem(PREFIX + id);
      const hasMedia = cover(id).hasMedia || [...files.values()].some((contents) => typeof contents !== 'string');
      const now = JSON.stringify({ version: VERSION, name, hasMedia });
      if (now !== before) localStorage.setItem(PREFIX + id, now);
      if (before === null) this.onStored();
      [...this.#unsaved].forEach((path) => this.#storeFile(`${PREFIX}${id}/${path}`, path));
    } catch (error) {
      complain(error);
    }
  }

  /** Removes the project from the browser. */
  async forget() {
    const id = this.id;
    await Promise.all(this.#writing);
    this.#unsaved.clear();
    if (!id) return;
    const { hasMedia } = cover(id);
    // The cover goes first, so that other tabs keep their files.
    localStorage.removeItem(PREFIX + id);
    textKeys().filter((key) => key.startsWith(`${PREFIX}${id}/`)).forEach((key) => localStorage.removeItem(key));
    if (hasMedia) await delMany(await mediaKeys(id), media);
  }

  /**
   * @param {string} key
   * @param {string} path
   */
  #storeFile(key, path) {
    const [contents, stored] = [this.#project.files.get(path), localStorage.getItem(key)];
    if (contents instanceof Uint8Array || (contents === undefined && stored === null)) {
      const write = (contents ? set(key, contents, media) : del(key, media))
        .catch((error) => {
          this.#unsaved.add(path);
          complain(error);
        })
        .finally(() => this.#writing.delete(write));
      this.#writing.add(write);
      this.#unsaved.delete(path);
      return;
    }
    const isOthers = stored !== null && stored !== this.#seen.get(path) && stored !== contents;
    if (contents === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, contents);
    this.#seen.set(path, contents);
    this.#unsaved.delete(path);
    if (isOthers) this.#setAside(path, stored);
  }

  /**
   * @param {string} path
   * @param {string} text One of two versions that were written without seeing each other.
   */
  #setAside(path, text) {
    const copy = `${path}.${Date.now().toString(36)}.txt`;
    this.#project.write(copy, text);
    notify(
      pick(
        `${path} was changed in two tabs at once. The other version is in ${copy}.`,
        `${path} se cambió en dos pestañas a la vez. La otra versión quedó en ${copy}.`,
      ),
    );
  }

  /** @param {StorageEvent} event */
  #hear({ key, newValue }) {
    const prefix = `${PREFIX}${this.id}/`;
    if (key === null || (key === PREFIX + this.id && newValue === null)) {
      // It was deleted elsewhere, and the next change here stores it anew.
      [this.id, this.#seen] = [null, new Map()];
    } else if (key === PREFIX + this.id) {
      this.#project.name = cover(key.slice(PREFIX.length)).name;
    } else if (key.startsWith(prefix) && !this.#unsaved.has(key.slice(prefix.length))) {
      // The event may be older than a write of this tab's.
      const [path, text] = [key.slice(prefix.length), localStorage.getItem(key)];
      this.#seen.set(path, text);
      this.#project.write(path, text, true);
    }
  }
}

/** @param {unknown} error */
function complain(error) {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull
    ? pick("This browser's storage is full", 'El almacenamiento de este navegador está lleno')
    : pick('This browser allows no storage', 'Este navegador no permite guardar datos');
  notify(
    cause +
      pick(
        ', so your work is not being saved. Use "Download" before you leave.',
        ', así que tu trabajo no se está guardando. Usá "Descargar" antes de irte.',
      ),
  );
}
