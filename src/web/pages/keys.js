/** @file Tells the game of each key that the player presses and lets go. */

/** @import { Binding, Control } from './scene.js' */

export class Keys {
  /** @type {Binding[]} Those that the game listens to. */
  bindings = [];
  /** @type {Map<string, string>} What the game was told of each key that is down, by its place on the keyboard. */
  #held = new Map();
  /** Whether the last key to go down did so outside the prompt. */
  #wasPlayed = false;
  #control;
  #travel;

  /**
   * @param {HTMLElement} keyboard The keys pressed inside it are the game's.
   * @param {(control: Control) => void} control
   * @param {(code: string) => boolean} travel Is offered the keys that the game has no use for.
   */
  constructor(keyboard, control, travel) {
    this.#control = control;
    this.#travel = travel;
    // A key that is held down repeats this event, at the rate that the player's system has set.
    keyboard.addEventListener('keydown', (event) => this.#press(event));
    addEventListener('keydown', (event) => this.#keepOutOfPrompt(event), { capture: true });
    // On a Mac, the keys let go under Command say nothing.
    addEventListener('keyup', ({ code, key }) => (key === 'Meta' ? this.#releaseAll() : this.#release(code)));
    addEventListener('blur', () => this.#releaseAll());
    addEventListener('focusin', ({ target }) => {
      if (isTyping(target) || !(target instanceof Node && keyboard.contains(target))) this.#releaseAll();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, code, key } = event;
    const isBound = this.bindings.some((binding) => binding.key === code);
    if ((!isBound || isTyping(target)) && this.#travel(code)) return event.preventDefault();
    const isControl = target instanceof HTMLElement && target.matches('a, button') && /^(Enter|Space)$/.test(code);
    const isModified = (event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph');
    const isShortcut = event.metaKey || (isModified && !/^(Control|Alt|Arrow)/.test(key));
    const isElsewhere = isTyping(target) || target instanceof HTMLInputElement;
    if (isElsewhere || isControl || isShortcut || code === 'Tab' || (/^F\d+$/.test(code) && !isBound)) return;
    const name = this.#held.get(code) ?? nameOf(event);
    if (isBound || /^(Arrow|Space|\/)/.test(name)) event.preventDefault();
    this.#held.set(code, name);
    this.#control({ hold: name });
  }

  /**
   * A key that is still held when a breakpoint moves the focus would repeat into the prompt.
   * @param {KeyboardEvent} event
   */
  #keepOutOfPrompt(event) {
    if (!event.repeat) this.#wasPlayed = !isTyping(event.target);
    if (!this.#wasPlayed || !isTyping(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} code */
  #release(code) {
    const name = this.#held.get(code);
    if (name !== undefined) this.#control({ release: name });
    this.#held.delete(code);
  }

  #releaseAll() {
    for (const code of this.#held.keys()) this.#release(code);
  }
}

/** @param {EventTarget | null} target */
function isTyping(target) {
  return target instanceof HTMLTextAreaElement;
}

/**
 * Punctuation goes by the character typed, since each layout has it elsewhere. Any other key goes by its place.
 * @param {KeyboardEvent} event
 */
function nameOf({ code, key }) {
  if (/^[-+/=\\,.;'[\]`]$/.test(key) && !code.startsWith('Numpad')) return key;
  return /^(Minus|Slash|)$/.test(code) ? 'Unidentified' : code;
}
