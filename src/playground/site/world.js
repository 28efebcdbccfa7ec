/** @file The transport under the board, the diagram and the console: a session in a worker. */

import { pick } from '../../web/pages/frame.js';
import { NewsTarget } from '../../web/pages/transport.js';
import { Crash, Engine } from './engine.js';
import { notify } from './notices.js';

/** @import { Request, Transport } from '../../web/pages/transport.js' */
/** @import { Calls } from './engine.js' */
/** @import { Files } from './project.js' */

/** @typedef {Parameters<Calls['open']>[0]} Purpose */

/** The commands that read the files again. */
const RELOADING = /^\s*:(r|reload|rr|rerun)!?\s*$/i;

/** @implements {Transport} */
export class World extends NewsTarget {
  /** The session wants a view brought up. @type {(view: 'board' | 'diagram') => void} */
  onInvite = () => {};
  #engine;
  #files;
  /** The files as they were when last read, or when last said to have changed. @type {Files} */
  #known = new Map();
  /** What to open again after a crash. There is none while opening, which would only crash again. @type {Purpose | null} */
  #purpose = null;
  /** @type {[boolean, boolean]} */
  #watched = [false, true];

  /** @param {() => Files} files */
  constructor(files) {
    super();
    this.#files = files;
    this.#engine = new Engine(files);
    this.#engine.onMessage = ({ news, invited }) => (news ? this.announce(news) : this.onInvite(invited));
    this.#engine.onRestart = () => {
      notify(new Crash().message);
      this.announce({ type: 'busy', content: false });
      if (this.#purpose) this.open(this.#purpose);
    };
  }

  /**
   * Starts a fresh world, with an empty console.
   * @param {Purpose} purpose
   */
  open(purpose) {
    this.#purpose = null;
    this.#known = new Map(this.#files());
    this.#engine.stop();
    this.watch(...this.#watched);
    this.#engine.call('open', purpose).then(() => (this.#purpose = purpose), reportedOnRestart);
  }

  /**
   * @param {boolean} board
   * @param {boolean} diagram
   */
  watch(board, diagram) {
    this.#watched = [board, diagram];
    this.#engine.call('watch', board, diagram).catch(reportedOnRestart);
  }

  /** @param {Request} request */
  send(request) {
    const isStale = request.type === 'entry' && this.#noteChanges() && !RELOADING.test(request.text);
    this.#engine.call('take', request).then(() => isStale && this.#warnOfChanges(), reportedOnRestart);
    return true;
  }

  /** @returns {boolean} Whether there are any that weren't known. */
  #noteChanges() {
    const [before, now] = [this.#known, (this.#known = new Map(this.#files()))];
    return before.size !== now.size || [...now].some(([path, contents]) => before.get(path) !== contents);
  }

  #warnOfChanges() {
    const text = pick(
      'The files have changed, and this world still has the old code. :reload reads them again.',
      'Los archivos cambiaron, y este mundo sigue con el código anterior. :reload los vuelve a leer.',
    );
    this.announce({ type: 'lines', content: [{ voice: 'warning', text }] });
  }

  stop() {
    this.#engine.stop();
  }

  /** @type {Transport['file']} */
  async file(kind, name) {
    const file = await this.#engine.call('asset', kind === 'sounds', name);
    if (!file) throw new Error(`There is no ${name}`);
    return file;
  }
}

/** @param {Error} error */
function reportedOnRestart(error) {
  if (!(error instanceof Crash)) throw error;
}
