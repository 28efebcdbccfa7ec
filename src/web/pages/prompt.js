/** @file The field where entries are typed: its keys, its history and its completions. */

import { element, pick, recall, remember } from './frame.js';

/** @import { Completions, Transport } from './transport.js' */

const MAX_ROWS = 10;
const MAX_HISTORY = 100;
/** With its envelope, an entry must fit in the largest message that the server takes. */
const MAX_ENTRY_BYTES = 60_000;

export class Prompt {
  #field;
  #transport;
  /** @type {string[]} */
  #history = JSON.parse(recall('history') ?? '[]');
  /** How many entries back the field has been taken. */
  #recalled = 0;
  /** What was in the field before that. */
  #draft = '';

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
    else if (key.toLowerCase() === 'c' && ctrlKey && selectionStart === selectionEnd) this.#cancel(value);
    else if (key === 'Escape') this.#field.blur();
    else return false;
    return true;
  }

  /** @param {string} text */
  #enter(text) {
    if (new Blob([JSON.stringify(text)]).size > MAX_ENTRY_BYTES) {
      this.#hint(pick('That is too long for this prompt. Put it in a file.', 'Es demasiado largo para esta consola. Ponelo en un archivo.'));
    } else if (text.trim() && this.#transport.send({ type: 'entry', text })) {
      this.#clear(text);
    }
  }

  /**
   * Drops what is typed or, if there is nothing or some code is taking long, stops that code.
   * @param {string} text
   */
  #cancel(text) {
    if (text && element('busy').hidden) this.#clear(text);
    else this.#transport.stop();
  }

  /** @param {string} text What was in the field, which the arrow can bring back. */
  #clear(text) {
    if (text.trim()) this.#history = [...this.#history.filter((entry) => entry !== text), text].slice(-MAX_HISTORY);
    remember('history', JSON.stringify(this.#history));
    this.#recalled = 0;
    this.#write('');
  }

  /** @param {number} steps */
  #recall(steps) {
    if (this.#recalled === 0) this.#draft = this.#field.value;
    this.#recalled = Math.min(this.#recalled + steps, this.#history.length);
    this.#write(this.#history[this.#history.length - this.#recalled] ?? this.#draft);
  }

  /** @param {Completions} completions */
  #complete({ text, kept, candidates }) {
    const field = this.#field;
    if (field.value.slice(0, field.selectionStart) !== text || candidates.length === 0) return;
    let shared = candidates[0];
    while (!candidates.every((candidate) => candidate.startsWith(shared))) shared = shared.slice(0, -1);
    if (kept.length + shared.length >= text.length) field.setRangeText(kept + shared, 0, text.length, 'end');
    this.#hint(candidates.length > 1 ? candidates.join('  ') : '');
  }

  /** @param {string} text */
  #hint(text) {
    Object.assign(element('completions'), { textContent: text, hidden: !text });
  }

  /** @param {string} text */
  #write(text) {
    this.#field.value = text;
    this.#fit();
  }

  #fit() {
    this.#field.rows = Math.min(this.#field.value.split('\n').length, MAX_ROWS);
    this.#hint('');
  }
}
