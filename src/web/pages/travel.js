/** @file The buttons, the slider and the keys that pause a game and move through its time. */

import { element } from './frame.js';

/** @import { Board, Control } from './scene.js' */

/** @type {Record<string, Control>} By the id of each button. Its title is its key. */
const BUTTONS = {
  pause: 'pause',
  resume: 'resume',
  'second-back': { back: 1000 },
  'frame-back': { back: 0 },
  'frame-on': 'step',
};

export class Travel {
  #slider = /** @type {HTMLInputElement} */ (element('moment'));
  #control;

  /** @param {(control: Control) => void} control */
  constructor(control) {
    this.#control = control;
    for (const [id, meaning] of Object.entries(BUTTONS)) element(id).addEventListener('click', () => control(meaning));
    this.#slider.addEventListener('input', () => control({ goTo: this.#slider.valueAsNumber }));
  }

  /** @param {Board} board */
  show({ state, scene, past }) {
    element('travel').hidden = !scene || !['paused', 'stopped'].includes(state);
    if (!scene || !past || element('travel').hidden) return;
    Object.assign(this.#slider, { min: past.start, max: past.end });
    if (!this.#slider.matches(':active')) this.#slider.valueAsNumber = scene.time;
    element('clock').textContent = `${(scene.time / 1000).toFixed(2)} s`;
  }

  /**
   * @param {string} code
   * @returns {boolean} Whether the key is a button's.
   */
  press(code) {
    const id = Object.keys(BUTTONS).find((it) => element(it).title === code && !element(it).hidden);
    if (id) this.#control(BUTTONS[id]);
    return id !== undefined;
  }
}
