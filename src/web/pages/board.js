/** @file The board's page: it shows each scene that the server sends, and draws only when something has changed. */

import { Connection } from './connection.js';
import { setUpConsole } from './console.js';
import { element, setUpTheme } from './frame.js';
import { Keys } from './keys.js';
import { Painter } from './painter.js';
import { Pictures } from './pictures.js';
import { Sounds } from './sounds.js';

/** @import { Board } from './connection.js' */

const connection = new Connection('board');
const stage = element('stage');
const canvas = /** @type {HTMLCanvasElement} */ (element('board'));
const keys = new Keys((code) => connection.send({ type: 'key', code }));

/** @type {Board} */
let board = { state: 'closed', opening: '', scene: null };
let pictures = new Pictures(redraw);
let sounds = new Sounds(showMuted);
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

/** @param {boolean} isMuted */
function showMuted(isMuted) {
  element('muted').hidden = !isMuted;
}

/** @param {Board} next */
function show(next) {
  if (next.opening !== board.opening) {
    sounds.close();
    pictures = new Pictures(redraw);
    sounds = new Sounds(showMuted, sessionStorage.getItem('opening') === next.opening);
    sessionStorage.setItem('opening', next.opening);
  }
  board = next;
  for (const badge of document.querySelectorAll('[data-state]')) {
    badge.toggleAttribute('hidden', badge.getAttribute('data-state') !== board.state);
  }
  const title = board.scene?.title || 'wlk';
  if (element('title').textContent !== title) document.title = element('title').textContent = title;
  keys.list(board.scene?.keys ?? []);
  if (board.scene) sounds.follow(board.scene);
  redraw();
}

setUpTheme();
setUpConsole(connection);
connection.on('board', show);
connection.on('connected', (isConnected) => {
  if (!isConnected) sounds.silence();
  else if (!board.scene) show(board);
});
new ResizeObserver(redraw).observe(stage);
element('resume').addEventListener('click', () => connection.send({ type: 'resume' }));
element('enlarge').addEventListener('click', () => stage.requestFullscreen());
for (const gesture of ['keydown', 'click']) {
  document.addEventListener(gesture, () => element('muted').hidden || sounds.unblock());
}
// A button that kept the focus would take the space bar from the game.
document.addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && canvas.focus());
