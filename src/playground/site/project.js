/** @file A project's files, and the news of each change to them. */

/** @typedef {Map<string, string | Uint8Array>} Files Texts, pictures and sounds, by their paths with `/`. */
/** @typedef {{ path: string, isFromElsewhere: boolean }} Change */

/** @param {string} path */
export const isSource = (path) => /\.(wlk|wtest|wpgm)$/.test(path);

export class Project {
  /** @type {Set<(change: Change) => void>} */
  listeners = new Set();

  /**
   * @param {string} name
   * @param {Files} files
   */
  constructor(name, files) {
    this.name = name;
    this.files = files;
  }

  /** The files that can be edited, with source first. */
  texts() {
    const texts = [...this.files].filter(([, contents]) => typeof contents === 'string');
    return new Map(texts.sort(([one], [other]) => Number(isSource(other)) - Number(isSource(one)) || one.localeCompare(other)));
  }

  /** @param {string} path */
  text(path) {
    const contents = this.files.get(path);
    return typeof contents === 'string' ? contents : '';
  }

  /** Where its pictures and sounds go. */
  mediaFolder() {
    try {
      return JSON.parse(this.text('package.json')).resourceFolder.replace(/^\.?\/|\/$/g, '') || 'assets';
    } catch {
      return 'assets';
    }
  }

  /**
   * @param {string} path
   * @param {string | Uint8Array | null} contents Nothing removes the file.
   */
  write(path, contents, isFromElsewhere = false) {
    if ((this.files.get(path) ?? null) === contents) return;
    if (contents === null) this.files.delete(path);
    else this.files.set(path, contents);
    this.listeners.forEach((listener) => listener({ path, isFromElsewhere }));
  }
}
