/** @file The board's view: it shows each scene that the session tells, and draws only when something has changed. */

import { element, recall, remember } from './frame.js';
import { Keys } from './keys.js';
import { Legend } from './legend.js';
import { Painter } from './painter.js';
import { Pictures } from './pictures.js';
import { Sounds } from './sounds.js';
import { Speaker } from './speaker.js';
import { Travel } from './travel.js';

/** @import { Board, Control } from './scene.js' */
/** @import { Transport } from './transport.js' */

/**
 * Brings `board-view.html` to life, once it is in the document.
 * @param {Transport} transport
 * @param {HTMLElement} keyboard The keys pressed inside it are the game's.
 */
export function setUpBoard(transport, keyboard = element('board-view')) {
  const stage = element('stage');
  const canvas = /** @type {HTMLCanvasElement} */ (element('board'));
  const control = (/** @type {Control} */ it) => void transport.send({ type: 'control', control: it });

  /** @type {Board} */
  let board = { state: 'closed', opening: '', scene: null };
  const [legend, travel, speaker] = [new Legend(control), new Travel(control), new Speaker(listen)];
  const keys = new Keys(keyboard, control, (code) => travel.press(code));
  let pictures = new Pictures(transport, redraw);
  let sounds = new Sounds(transport, speaker);
  let isDrawingDue = false;

  function redraw() {
    if (isDrawingDue) return;
    isDrawingDue = true;
    requestAnimationFrame(() => {
      isDrawingDue = false;
      if (board.scene) new Painter(canvas, stage.getBoundingClientRect(), board.scene, pictures).paint();
      // Hiding it would lose the focus, which a game is given before its first scene comes.
      else Object.assign(canvas.style, { width: 0, height: 0 });
    });
  }

  function listen() {
    sounds.follow(board);
  }

  /** @param {Board} next */
  function show(next) {
    if (next.opening !== board.opening) {
      sounds.close();
      pictures = new Pictures(transport, redraw);
      sounds = new Sounds(transport, speaker, recall('opening') === next.opening);
      remember('opening', next.opening);
    }
    const hasHalted = next.state === 'debugging' && board.state !== 'debugging';
    board = next;
    for (const badge of element('board-view').querySelectorAll('[data-state]')) {
      badge.toggleAttribute('hidden', badge.getAttribute('data-state') !== board.state);
    }
    if (hasHalted && keyboard.contains(document.activeElement)) document.getElementById('entry')?.focus();
    const title = board.scene?.title || 'wlk';
    if (element('title').textContent !== title) document.title = element('title').textContent = title;
    keys.bindings = board.scene?.keys ?? [];
    legend.show(board.scene);
    travel.show(board);
    listen();
    redraw();
  }

  transport.on('board', show);
  transport.on('connected', (isConnected) => {
    // The next run of `wlk` opens a tab of its own, and this one would find it too.
    if (!isConnected) speaker.give();
    else if (!board.scene) show(board);
  });
  new ResizeObserver(redraw).observe(stage);
  // The whole page, so that a failure and the way to stop endless code stay in view.
  element('enlarge').addEventListener('click', () => {
    return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  });
  keepKeysOnBoard(keyboard, canvas, () => board);
}

/**
 * Gives the game the focus back, or says how to.
 * @param {HTMLElement} keyboard
 * @param {HTMLElement} canvas
 * @param {() => Board} board
 */
function keepKeysOnBoard(keyboard, canvas, board) {
  const prompt = document.getElementById('entry');
  // A button or a link that kept the focus would take Space and Enter from the game.
  for (const type of /** @type {const} */ (['click', 'auxclick'])) {
    keyboard.addEventListener(type, ({ target }) => {
      const owner = prompt && board().state === 'debugging' ? prompt : canvas;
      if (target instanceof Element && target.closest('a, button, input')) owner.focus();
    });
  }
  prompt?.addEventListener('focus', () => (element('typing').hidden = !board().scene));
  prompt?.addEventListener('blur', () => (element('typing').hidden = true));
  prompt?.addEventListener('keydown', ({ key }) => key === 'Escape' && canvas.focus());
}
