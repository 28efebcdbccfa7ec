/** @file Whether this tab may be heard. Of all those that show a game, only the last one opened or touched is. */

import { element } from './frame.js';

export class Speaker {
  /** False while another tab has the sound, or the browser refuses to play until the page is touched. */
  isOn = true;
  #tabs = new BroadcastChannel('wlk-speaker');
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#tabs.addEventListener('message', () => this.give());
    this.#tabs.postMessage('taken');
    for (const gesture of ['keydown', 'click']) document.addEventListener(gesture, () => this.isOn || this.#take());
  }

  /** Falls silent until the page is touched. */
  give() {
    this.isOn = false;
    this.#onChange();
  }

  /** @param {boolean} isMissed Whether there is something that would be heard. */
  remind(isMissed) {
    element('muted').hidden = this.isOn || !isMissed;
  }

  #take() {
    this.isOn = true;
    this.#tabs.postMessage('taken');
    this.#onChange();
  }
}
