/** @file How the board, the diagram and the console reach a session, wherever it runs, and the messages that travel. */

/** @import { Board } from './scene.js' */

/** @typedef {{ voice: 'entry' | 'answer' | 'output' | 'listing' | 'warning' | 'failure', text: string }} Line */
/** @typedef {{ text: string, kept: string, candidates: string[] }} Completions */

/**
 * @typedef {object} Objects
 * @property {string} svg
 * @property {{ count: number, changed: number }} hidden The cards that were asked to be left out.
 * @property {number} entries Goes up when an entry has changed the picture, and not when a game or a drag has.
 * @property {number} layouts Goes up when the cards have been laid out afresh.
 */

/**
 * What a session tells, by type: `News` in Rust. The first two are the transport's own.
 * @typedef {object} News
 * @property {boolean} connected Each time that it is true, the console's last lines are told again.
 * @property {boolean} busy Whether some code has been running for long.
 * @property {Line[]} lines
 * @property {string} unfinished
 * @property {Completions} completions
 * @property {Board} board
 * @property {Objects} objects
 * @property {string | null} sequence
 */

/**
 * What a session is asked: `Request` in Rust.
 * @typedef {{ type: 'key', code: string }
 *   | { type: 'control', control: unknown }
 *   | { type: 'entry' | 'complete', text: string }
 *   | { type: 'hide' | 'focus', node: number }
 *   | { type: 'drag', node: number, x: number, y: number }
 *   | { type: 'resume' | 'reveal' | 'tidy' }} Request
 */

/**
 * @typedef {object} Transport
 * @property {NewsTarget['on']} on
 * @property {(request: Request) => boolean} send Answers whether there was a session to send it to.
 * @property {() => void} stop Interrupts the code that is running, which no request could reach.
 * @property {(kind: 'images' | 'sounds', name: string) => Promise<Blob>} file One of the open game's, by the name that
 *   its program gives it. It rejects if there is none.
 */

/** The half of a transport that hands news to those who listen. */
export class NewsTarget {
  #events = new EventTarget();

  /**
   * @template {keyof News} Type
   * @param {Type} type
   * @param {(content: News[Type]) => void} listener
   */
  on(type, listener) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {{ type: keyof News, content: unknown }} news */
  announce({ type, content }) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail: content }));
  }
}
