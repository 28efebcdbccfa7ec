/** @file The page's WebSocket, which connects again whenever it is lost, and the messages that travel on it. */

/**
 * @typedef {object} Visual
 * @property {number} x
 * @property {number} y
 * @property {string | null} image
 * @property {string | null} text
 * @property {string | null} textColor
 * @property {string | null} says
 */

/** @typedef {{ id: number, file: string, state: 'playing' | 'paused', loop: boolean, volume: number }} Sound */
/** @typedef {{ key: string, description: string }} Binding */

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} cellSize
 * @property {string} ground
 * @property {string | null} boardGround
 * @property {number} time
 * @property {Visual[]} visuals
 * @property {Sound[]} sounds
 * @property {Binding[]} keys
 */

/**
 * @typedef {object} Board
 * @property {'running' | 'paused' | 'stopped' | 'closed'} state
 * @property {string} opening Changes each time a board is opened, perhaps with other pictures.
 * @property {Scene | null} scene
 */

/** @typedef {{ voice: 'entry' | 'answer' | 'output' | 'warning' | 'failure', text: string }} Line */
/** @typedef {{ text: string, kept: string, candidates: string[] }} Completions */

/**
 * What the server tells, by type. `connected` is the connection's own.
 * @typedef {object} News
 * @property {boolean} connected
 * @property {boolean} busy
 * @property {Line[]} lines
 * @property {string} unfinished
 * @property {Completions} completions
 * @property {Board} board
 * @property {string} objects
 * @property {string | null} sequence
 */

/**
 * @typedef {{ type: 'key', code: string }
 *   | { type: 'entry' | 'complete', text: string }
 *   | { type: 'drag', node: number, x: number, y: number }
 *   | { type: 'stop' | 'resume' | 'tidy' }} Said
 */

const RETRY_MS = 1000;

export class Connection {
  #events = new EventTarget();
  #address;
  #socket;

  /** @param {'board' | 'diagram'} page */
  constructor(page) {
    this.#address = `ws://${location.host}/socket/${page}`;
    this.#socket = this.#open();
  }

  /**
   * @template {keyof News} Type
   * @param {Type} type
   * @param {(content: News[Type]) => void} listener
   */
  on(type, listener) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * @param {Said} message
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(message) {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #open() {
    const socket = new WebSocket(this.#address);
    socket.addEventListener('open', () => this.#announce({ type: 'connected', content: true }));
    socket.addEventListener('message', (event) => this.#announce(JSON.parse(event.data)));
    socket.addEventListener('close', () => {
      this.#announce({ type: 'connected', content: false });
      setTimeout(() => (this.#socket = this.#open()), RETRY_MS);
    });
    return socket;
  }

  /** @param {{ type: keyof News, content: unknown }} message */
  #announce({ type, content }) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail: content }));
  }
}
