/** @file The console: what was entered and printed, the way to stop runaway code, and the prompt if there is one. */

import { element, holding, recall, remember } from './frame.js';

/** @import { Completions, Line, Transport } from './transport.js' */

const MAX_LINES = 500;
const MAX_ROWS = 10;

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
    while (lines.childElementCount > MAX_LINES) lines.firstElementChild?.remove();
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
  const [heading, ...detail] = voice === 'answer' || voice === 'failure' ? text.split('\n') : [text];
  const line = holding('pre', heading, voice);
  if (detail.length > 0) line.append(holding('span', detail.join('\n'), 'detail'));
  return line;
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

class Prompt {
  #field;
  #transport;
  /** @type {string[]} */
  #history = JSON.parse(recall('history') ?? '[]');
  /** How many entries back the field has been taken. */
  #recalled = 0;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {Transport} transport
   */
  constructor(field, transport) {
    this.#field = field;
    this.#transport = transport;
    field.addEventListener('input', () => this.#fit());
    field.addEventListener('keydown', (event) => {
      if (!event.isComposing && this.#press(event)) event.preventDefault();
    });
    transport.on('completions', (completions) => this.#complete(completions));
    transport.on('unfinished', (text) => {
      if (this.#history.at(-1) === text) this.#history.pop();
      this.#write(`${text}\n${field.value}`);
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was the prompt's.
   */
  #press({ key, shiftKey, ctrlKey }) {
    const { value, selectionStart, selectionEnd } = this.#field;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    if (key === 'Enter' && !shiftKey) this.#enter(value);
    else if (key === 'Tab' && !shiftKey && before.trim()) this.#transport.send({ type: 'complete', text: before });
    else if (key === 'ArrowUp' && !before.includes('\n') && (this.#recalled || !after.includes('\n'))) this.#recall(1);
    else if (key === 'ArrowDown' && !after.includes('\n') && this.#recalled) this.#recall(-1);
    else if (key === 'c' && ctrlKey && selectionStart === selectionEnd) this.#transport.stop();
    else if (key === 'Escape') this.#field.blur();
    else return false;
    return true;
  }

  /** @param {string} text */
  #enter(text) {
    if (!text.trim() || !this.#transport.send({ type: 'entry', text })) return;
    this.#history = [...this.#history.filter((entry) => entry !== text), text].slice(-100);
    remember('history', JSON.stringify(this.#history));
    this.#recalled = 0;
    this.#write('');
  }

  /** @param {number} steps */
  #recall(steps) {
    this.#recalled = Math.min(this.#recalled + steps, this.#history.length);
    this.#write(this.#history[this.#history.length - this.#recalled] ?? '');
  }

  /** @param {Completions} completions */
  #complete({ text, kept, candidates }) {
    const field = this.#field;
    if (field.value.slice(0, field.selectionStart) !== text || candidates.length === 0) return;
    let shared = candidates[0];
    while (!candidates.every((candidate) => candidate.startsWith(shared))) shared = shared.slice(0, -1);
    if (kept.length + shared.length >= text.length) field.setRangeText(kept + shared, 0, text.length, 'end');
    Object.assign(element('completions'), { textContent: candidates.join(' '), hidden: candidates.length < 2 });
  }

  /** @param {string} text */
  #write(text) {
    this.#field.value = text;
    this.#fit();
  }

  #fit() {
    this.#field.rows = Math.min(this.#field.value.split('\n').length, MAX_ROWS);
    element('completions').hidden = true;
  }
}
