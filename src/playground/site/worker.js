/** @file Runs the engine away from the page, and does what `engine.js` asks of it. */

import start, { File, Playground, example, gather, pack } from './generated/wlk.js';

/** @import { Files } from './project.js' */

const BUSY_AFTER_MS = 1000;

/** @type {Playground} */
let playground;
let isSpanish = false;
/** An address that the page revokes to say "stop", since no message arrives while code runs. Empty if that can't work. */
let leash = '';
let startedAt = 0;
let isBusy = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} address */
function isReachable(address) {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {boolean} busy */
function tellBusy(busy) {
  if (busy !== isBusy) postMessage({ news: { type: 'busy', content: (isBusy = busy) } });
}

// What `browser.rs` imports.
Object.assign(globalThis, {
  wlkHost: {
    tell: (/** @type {string} */ news) => postMessage({ news: JSON.parse(news) }),
    invite: (/** @type {string} */ page) => postMessage({ invited: page }),
    today() {
      const date = new Date();
      return new Int16Array([date.getFullYear(), date.getMonth() + 1, date.getDate()]);
    },
    shouldStop() {
      tellBusy(performance.now() - startedAt > BUSY_AFTER_MS);
      return leash !== '' && !isReachable(leash);
    },
  },
});

/** @param {string | Uint8Array} contents */
const bytesOf = (contents) => (typeof contents === 'string' ? new TextEncoder().encode(contents) : contents);

/** @param {Files} files */
const toEngine = (files) => [...files].map(([path, contents]) => new File(path, bytesOf(contents)));

/**
 * @param {File[]} files
 * @returns {Files}
 */
function fromEngine(files) {
  const taken = new Map(files.map((file) => [file.path(), file.text() ?? file.bytes()]));
  files.forEach((file) => file.free());
  return taken;
}

/** Runs a game's frame if one is due, and comes back for the next. */
function advance() {
  clearTimeout(timer);
  const patience = playground.advance();
  if (patience !== undefined) timer = setTimeout(() => attend(advance), patience);
}

export const calls = {
  /**
   * @param {WebAssembly.Module} module
   * @param {string} language
   * @param {string} address
   */
  async start(module, language, address) {
    await start({ module_or_path: module });
    isSpanish = language === 'es';
    playground = new Playground(isSpanish);
    leash = isReachable(address) ? address : '';
  },
  /** @param {string} address */
  renewLeash(address) {
    leash &&= address;
  },
  /**
   * @param {Files} written
   * @param {string[]} removed
   */
  update(written, removed) {
    playground.update(toEngine(written), removed);
  },
  /** @param {{ mode: 'classroom' } | { mode: 'prompt' | 'run', path: string }} purpose */
  open(purpose) {
    playground.open(JSON.stringify(purpose));
    advance();
  },
  /** @param {import('../../web/pages/transport.js').Request} request */
  take(request) {
    playground.take(JSON.stringify(request));
    advance();
  },
  /**
   * @param {boolean} board
   * @param {boolean} diagram
   */
  watch(board, diagram) {
    playground.watch(board, diagram);
    advance();
  },
  /**
   * @param {boolean} isSound
   * @param {string} name
   */
  asset(isSound, name) {
    const asset = playground.asset(isSound, name);
    const file = asset && new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (asset.bytes())], { type: asset.mediaType() });
    asset?.free();
    return file;
  },
  /** @returns {import('./results.js').Report} */
  test: () => JSON.parse(playground.test()),
  /** @returns {import('./assistance.js').Problem[]} */
  problems: (/** @type {string} */ path) => JSON.parse(playground.problems(path)),
  /** @returns {import('./assistance.js').Completions | null} */
  complete: (/** @type {string} */ path, /** @type {number} */ at) => JSON.parse(playground.complete(path, at)),
  /** @returns {import('./assistance.js').Edit[]} */
  format: (/** @type {string} */ path) => JSON.parse(playground.format(path)),
  example: (/** @type {string} */ name) => fromEngine(example(name, isSpanish)),
  gather: (/** @type {Files} */ files) => fromEngine(gather(toEngine(files), isSpanish)),
  pack: (/** @type {Files} */ files) => /** @type {Uint8Array<ArrayBuffer>} */ (pack(toEngine(files))),
};

/**
 * The engine throws a text to refuse something. Anything else has left it in no state to go on.
 * @param {() => unknown} work
 * @param {number} [id]
 */
async function attend(work, id) {
  startedAt = performance.now();
  try {
    const result = await work();
    tellBusy(false);
    if (id !== undefined) postMessage({ id, result });
  } catch (thrown) {
    postMessage(typeof thrown === 'string' ? { id, refusal: thrown } : { crash: String(thrown) });
  }
}

let queue = Promise.resolve();
addEventListener('message', ({ data: { id, name, values } }) => {
  const call = /** @type {(...values: unknown[]) => unknown} */ (calls[/** @type {keyof calls} */ (name)]);
  queue = queue.then(() => attend(() => call(...values), id));
});
