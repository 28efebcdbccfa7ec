/** @file The transport of a served page: a WebSocket, which connects again whenever it is lost. */

import { NewsTarget } from './transport.js';

/** @import { Request, Transport } from './transport.js' */

const RETRY_MS = 1000;
/** A proxy may serve the pages over HTTPS, and under a path of its own. */
const SERVER = new URL('..', import.meta.url);

/** @implements {Transport} */
export class Connection extends NewsTarget {
  #address;
  #socket;

  /** @param {'board' | 'diagram'} page */
  constructor(page) {
    super();
    this.#address = `${SERVER.href.replace(/^http/, 'ws')}socket/${page}`;
    this.#socket = this.#open();
  }

  /** @param {Request | { type: 'stop' }} request */
  send(request) {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(request));
    return isOpen;
  }

  stop() {
    this.send({ type: 'stop' });
  }

  /** @type {Transport['file']} */
  async file(kind, name) {
    const response = await fetch(new URL(`${kind}/${encodeURIComponent(name)}`, SERVER));
    if (!response.ok) throw new Error(response.statusText);
    return response.blob();
  }

  #open() {
    const socket = new WebSocket(this.#address);
    socket.addEventListener('open', () => this.announce({ type: 'connected', content: true }));
    socket.addEventListener('message', (event) => this.announce(JSON.parse(event.data)));
    socket.addEventListener('close', () => {
      this.announce({ type: 'connected', content: false });
      setTimeout(() => (this.#socket = this.#open()), RETRY_MS);
    });
    return socket;
  }
}
