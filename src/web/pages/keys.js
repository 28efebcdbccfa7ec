/** @file Sends the player's keys to the game, and lists those that it listens to. */

import { element, holding, pick } from './frame.js';

/** @import { Binding } from './scene.js' */

/** @type {Record<string, string>} */
const NAMES = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Space: pick('Space', 'Espacio'),
  ANY: pick('Any', 'Cualquiera'),
  NumpadAdd: '+',
  Minus: '-',
  Slash: '/',
};

export class Keys {
  /** @type {Binding[]} */
  #bindings = [];
  #press;

  /**
   * @param {HTMLElement} keyboard The keys pressed inside it are the game's.
   * @param {(code: string) => void} press
   */
  constructor(keyboard, press) {
    this.#press = press;
    // A key that is held down repeats this event, at the rate that the player's system has set.
    keyboard.addEventListener('keydown', (event) => this.#hear(event));
  }

  /** @param {Binding[]} bindings */
  list(bindings) {
    if (JSON.stringify(bindings) === JSON.stringify(this.#bindings)) return;
    this.#bindings = bindings;
    /** @type {Map<string, Set<string>>} Keys that do the same share a row. */
    const rows = new Map();
    for (const { key, description } of bindings) rows.set(description, (rows.get(description) ?? new Set()).add(key));
    const cells = [...rows].flatMap(([description, codes]) => {
      const term = holding('dt', '');
      term.append(...[...codes].map((code) => this.#cap(code)));
      return [term, Object.assign(holding('dd', description), { title: description })];
    });
    element('keys').replaceChildren(...cells);
    element('legend').hidden = bindings.length === 0;
  }

  /**
   * A key that can be tapped, for a screen with no keyboard.
   * @param {string} code
   */
  #cap(code) {
    const cap = Object.assign(holding('button', NAMES[code] ?? code.replace(/^(Key|Digit)/, '')), { tabIndex: -1 });
    cap.addEventListener('click', () => this.#press(code === 'ANY' ? 'Unidentified' : code));
    return cap;
  }

  /** @param {KeyboardEvent} event */
  #hear(event) {
    const { target, code, key } = event;
    const isControl = target instanceof HTMLElement && target.matches('a, button') && /^(Enter|Space)$/.test(code);
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Alt)$/.test(key);
    if (target instanceof HTMLTextAreaElement || isControl || isShortcut || /^(Tab|F\d+)$/.test(code)) return;
    if (/^(Arrow|Space)/.test(code) || this.#bindings.some((binding) => binding.key === code)) event.preventDefault();
    this.#press(code);
  }
}
