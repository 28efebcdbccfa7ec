/** @file The console: what was entered and printed, the way to stop runaway code, and the prompt if there is one. */

import { element, holding } from './frame.js';
import { Prompt } from './prompt.js';

/** @import { Line, Transport } from './transport.js' */

const MAX_LINES = 500;
/** In columns. A deeper one would leave a narrow panel no room for the text. */
const MAX_INDENT = 16;
/** A run that prints without end must not slow the page down. */
const MAX_CHARACTERS = 100_000;

/** @param {Transport} transport */
export function setUpConsole(transport) {
  const lines = element('lines');
  let follows = true;
  transport.on('connected', (isConnected) => {
    element('offline').hidden = isConnected;
    element('busy').hidden = true;
    // The server tells its last lines again to each connection.
    if (isConnected) lines.replaceChildren();
  });
  transport.on('busy', (isBusy) => (element('busy').hidden = !isBusy));
  transport.on('lines', (news) => {
    lines.append(...news.map(drawLine));
    dropOldest(lines);
    follows ||= news.some((line) => line.voice === 'entry');
    if (follows) showLast(lines);
  });
  new ResizeObserver(() => follows && showLast(lines)).observe(lines);
  // Whoever has the pointer on the lines may be scrolling back to read.
  lines.addEventListener('scroll', () => {
    if (lines.matches(':hover')) follows = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 30;
  });
  element('stop').addEventListener('click', () => transport.stop());
  const field = document.getElementById('entry');
  if (field instanceof HTMLTextAreaElement) new Prompt(field, transport);
}

/** @param {Line} line */
function drawLine({ voice, text }) {
  const rows = text.split(/(?<=\n)/);
  const hasHeading = voice === 'answer' || voice === 'failure';
  // Wrapping would break a tree's branches, so it scrolls instead.
  if (!hasHeading && (voice !== 'listing' || /[├└]─/.test(text))) return holding('pre', text, voice);
  const line = holding('pre', hasHeading ? rows.shift() ?? '' : '', voice);
  if (rows.length > 0) line.appendChild(holding('span', '', 'detail')).append(...rows.map(drawRow));
  return line;
}

/**
 * Prose wraps under its own start. Code stays on one line, over the marks that point at it.
 * @param {string} text
 */
export function drawRow(text) {
  const row = holding('span', text);
  const margin = /^(.*╰─+ |\s*= |\s*(?!.*│))/.exec(text)?.[0].length;
  if (margin === undefined) return row;
  const indent = Math.min(margin, MAX_INDENT);
  Object.assign(row.style, { whiteSpace: 'pre-wrap', paddingLeft: `${indent}ch`, textIndent: `-${indent}ch` });
  return row;
}

/** @param {HTMLElement} lines */
function dropOldest(lines) {
  let room = MAX_CHARACTERS;
  [...lines.children].reverse().forEach((line, age) => {
    room -= line.textContent.length;
    if (room < 0 || age >= MAX_LINES) line.remove();
  });
}

/**
 * Scrolls to the end, unless that would hide the heading of a long failure.
 * @param {HTMLElement} lines
 */
function showLast(lines) {
  lines.scrollTop = lines.scrollHeight;
  const last = lines.lastElementChild;
  if (!last?.classList.contains('failure')) return;
  lines.scrollTop -= Math.max(0, lines.getBoundingClientRect().top - last.getBoundingClientRect().top + 4);
}
