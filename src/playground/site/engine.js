/** @file The page's handle on an engine in a worker. If the worker dies, another takes its place. */

import { pick } from '../../web/pages/frame.js';

/** @import { Files } from './project.js' */
/** @import { calls } from './worker.js' */

/** @typedef {typeof calls} Calls */

/** A worker that has been told to stop and still hasn't after this long is ended. */
const STOP_PATIENCE_MS = 8000;

// Not compiled as it streams, since that takes a media type that not every host sends.
const compiled = fetch('wlk.wasm').then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

/** Rejects if the engine can't be downloaded, or this browser can't run it. */
export const isAvailable = compiled.then(() => true);

export class Engine {
  /** Hears what the worker says unasked. @type {(message: any) => void} */
  onMessage = () => {};
  /** The worker has been replaced, and its world is lost. */
  onRestart = () => {};
  #files;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** What the worker has of the files. @type {Files} */
  #sent = new Map();
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;
  #leash = '';

  /** @param {() => Files} files Those that the worker must have, as they are at each call. */
  constructor(files = () => new Map()) {
    this.#files = files;
  }

  /**
   * It rejects with a message for the user.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} values
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  call(name, ...values) {
    const [files, id] = [this.#files(), ++this.#lastId];
    const written = new Map([...files].filter(([path, contents]) => this.#sent.get(path) !== contents));
    const removed = [...this.#sent.keys()].filter((path) => !files.has(path));
    this.#sent = new Map(files);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      (this.#worker ??= this.#start()).then((worker) => {
        if (written.size + removed.length > 0) worker.postMessage({ name: 'update', values: [written, removed] });
        worker.postMessage({ id, name, values });
      }, reject);
    });
  }

  /** Interrupts the code that is running, and keeps the world. */
  stop() {
    if (!this.#worker) return;
    const giveUp = setTimeout(() => this.#restart(), STOP_PATIENCE_MS);
    const settle = () => clearTimeout(giveUp);
    this.call('renewLeash', this.#newLeash()).then(settle, settle);
  }

  #newLeash() {
    URL.revokeObjectURL(this.#leash);
    return (this.#leash = URL.createObjectURL(new Blob(['go on'])));
  }

  async #start() {
    const worker = new Worker('worker.js', { type: 'module' });
    worker.onerror = () => this.#restart();
    worker.onmessage = ({ data }) => {
      if ('crash' in data) return this.#restart();
      if (!('id' in data)) return this.onMessage(data);
      const waiting = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      return 'refusal' in data ? waiting?.reject(new Error(data.refusal)) : waiting?.resolve(data.result);
    };
    worker.postMessage({ name: 'start', values: [await compiled, document.documentElement.lang, this.#newLeash()] });
    return worker;
  }

  #restart() {
    this.#worker?.then((worker) => Object.assign(worker, { onmessage: null, onerror: null }).terminate());
    const waiting = [...this.#waiting.values()];
    [this.#worker, this.#sent, this.#waiting] = [undefined, new Map(), new Map()];
    waiting.forEach(({ reject }) => reject(new Crash()));
    this.onRestart();
  }
}

export class Crash extends Error {
  constructor() {
    super(
      pick(
        'The engine had to start again, perhaps for lack of memory. Your files are as you left them.',
        'El motor tuvo que empezar de nuevo, tal vez por falta de memoria. Tus archivos están como los dejaste.',
      ),
    );
  }
}
