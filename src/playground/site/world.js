/** @file The transport under the board, the diagram and the console: a session in a worker. */

import { NewsTarget } from '../../web/pages/transport.js';
import { Crash, Engine } from './engine.js';
import { notify } from './notices.js';

/** @import { Request, Transport } from '../../web/pages/transport.js' */
/** @import { Calls } from './engine.js' */
/** @import { Files } from './project.js' */

/** @typedef {Parameters<Calls['open']>[0]} Purpose */

/** @implements {Transport} */
export class World extends NewsTarget {
  /** The session wants a view brought up. @type {(view: 'board' | 'diagram') => void} */
  onInvite = () => {};
  #engine;
  /** What to open again after a crash. There is none while opening, which would only crash again. @type {Purpose | null} */
  #purpose = null;
  /** @type {[boolean, boolean]} */
  #watched = [false, true];

  /** @param {() => Files} files */
  constructor(files) {
    super();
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
    this.#engine.call('take', request).catch(reportedOnRestart);
    return true;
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
