/** @file What stands beside the board: the gauges, the keys as buttons for a screen with no keyboard, and the help. */

import { element, holding } from './frame.js';

/** @import { Binding, Control, Scene } from './scene.js' */

export class Legend {
  /** @type {Map<string, string>} What each part was last filled from. */
  #shown = new Map();
  #control;

  /** @param {(control: Control) => void} control */
  constructor(control) {
    this.#control = control;
  }

  /** @param {Scene | null} scene */
  show(scene) {
    const { keys = [], readings = [], help = [] } = scene ?? {};
    this.#fill('readings', readings, () => readings.map(({ label, value }) => entry([label], value)));
    this.#fill('keys', keys, () => {
      /** @type {Map<string, HTMLElement[]>} Keys that do the same share an entry. */
      const groups = new Map();
      for (const key of keys) groups.set(key.description, [...(groups.get(key.description) ?? []), this.#cap(key)]);
      return [...groups].map(([description, caps]) => entry(caps, description));
    });
    this.#fill('help', help, () => (help.length > 0 ? [help.join(' ')] : []));
    element('legend').hidden = keys.length + readings.length + help.length === 0;
  }

  /**
   * A part is left alone unless it has changed, or a button would vanish under the finger that holds it.
   * @param {string} id
   * @param {unknown} data
   * @param {() => (Node | string)[]} draw
   */
  #fill(id, data, draw) {
    if (this.#shown.get(id) !== JSON.stringify(data)) element(id).replaceChildren(...draw());
    this.#shown.set(id, JSON.stringify(data));
  }

  /** @param {Binding} binding */
  #cap({ key, label }) {
    const code = key === 'ANY' ? 'Unidentified' : key;
    const cap = Object.assign(holding('button', label), { tabIndex: -1 });
    cap.addEventListener('pointerdown', () => {
      this.#control({ hold: code });
      const touch = new AbortController();
      for (const type of ['pointerup', 'pointercancel', 'blur']) {
        addEventListener(type, () => (this.#control({ release: code }), touch.abort()), { signal: touch.signal });
      }
    });
    // A screen reader clicks with no pointer.
    cap.addEventListener('click', ({ detail }) => detail === 0 && this.#control({ tap: code }));
    cap.addEventListener('contextmenu', (event) => event.preventDefault());
    return cap;
  }
}

/**
 * @param {(Node | string)[]} terms
 * @param {string} description
 */
function entry(terms, description) {
  const [row, term] = [holding('div', ''), holding('dt', '')];
  term.append(...terms);
  row.append(term, holding('dd', description));
  return row;
}
