/** @file The board's view: it shows each scene that the session tells, and draws only when something has changed. */

import { element, recall, remember } from './frame.js';
import { Keys } from './keys.js';
import { Painter } from './painter.js';
import { Pictures } from './pictures.js';
import { Sounds } from './sounds.js';

/** @import { Board } from './scene.js' */
/** @import { Transport } from './transport.js' */

/**
 * Brings `board-view.html` to life, once it is in the document.
 * @param {Transport} transport
 * @param {HTMLElement} keyboard The keys pressed inside it are the game's.
 */
export function setUpBoard(transport, keyboard = element('board-view')) {
  const stage = element('stage');
  const canvas = /** @type {HTMLCanvasElement} */ (element('board'));
  const keys = new Keys(keyboard, (code) => transport.send({ type: 'key', code }));

  /** @type {Board} */
  let board = { state: 'closed', opening: '', scene: null };
  let pictures = new Pictures(transport, redraw);
  let sounds = new Sounds(transport, showMuted);
  let isDrawingDue = false;

  function redraw() {
    if (isDrawingDue) return;
    isDrawingDue = true;
    requestAnimationFrame(() => {
      isDrawingDue = false;
      canvas.hidden = !board.scene;
      if (board.scene) new Painter(canvas, stage.getBoundingClientRect(), board.scene, pictures).paint();
    });
  }

  /** @param {Board} next */
  function show(next) {
    if (next.opening !== board.opening) {
      sounds.close();
      pictures = new Pictures(transport, redraw);
      sounds = new Sounds(transport, showMuted, recall('opening') === next.opening);
      remember('opening', next.opening);
    }
    board = next;
    for (const badge of element('board-view').querySelectorAll('[data-state]')) {
      badge.toggleAttribute('hidden', badge.getAttribute('data-state') !== board.state);
    }
    const title = board.scene?.title || 'wlk';
    if (element('title').textContent !== title) document.title = element('title').textContent = title;
    keys.list(board.scene?.keys ?? []);
    if (board.scene) sounds.follow(board.scene);
    redraw();
  }

  transport.on('board', show);
  transport.on('connected', (isConnected) => {
    if (!isConnected) sounds.silence();
    else if (!board.scene) show(board);
  });
  new ResizeObserver(redraw).observe(stage);
  element('resume').addEventListener('click', () => transport.send({ type: 'resume' }));
  element('enlarge').addEventListener('click', () => stage.requestFullscreen());
  for (const gesture of ['keydown', 'click']) {
    document.addEventListener(gesture, () => element('muted').hidden || sounds.unblock());
  }
  // A button that kept the focus would take the space bar from the game.
  keyboard.addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && canvas.focus());
}

/** @param {boolean} isMuted */
function showMuted(isMuted) {
  element('muted').hidden = !isMuted;
}
