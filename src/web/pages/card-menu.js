/** @file Chooses a card of the diagram, by a tap or from a list, and offers to hide it or to focus on it. */

import { clamp, element } from './frame.js';

/** @import { Transport } from './transport.js' */
/** @import { Viewport } from './viewport.js' */

export class CardMenu {
  #menu = element('card-menu');
  #list = /** @type {HTMLSelectElement} */ (element('find'));
  /** @type {number | null} */
  #node = null;
  #listed = '';

  /**
   * @param {Transport} transport
   * @param {Viewport} viewport
   */
  constructor(transport, viewport) {
    for (const type of /** @type {const} */ (['focus', 'hide'])) {
      element(type).addEventListener('click', () => {
        if (this.#node !== null) transport.send({ type, node: this.#node });
        this.open(null);
      });
    }
    this.#list.addEventListener('change', () => {
      this.open(this.#list.value ? Number(this.#list.value) : null);
      const card = this.#card();
      if (card) viewport.goTo(card);
    });
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && this.open(null));
  }

  /** @param {number | null} node With none, it closes. */
  open(node) {
    this.#node = node;
    this.#list.value = String(node ?? '');
    this.follow();
  }

  /** Keeps it over its card, or under it if there is no room. */
  follow() {
    const card = this.#card();
    this.#menu.hidden = !card;
    for (const other of element('objects').querySelectorAll('.chosen')) other.classList.remove('chosen');
    if (!card) return;
    card.classList.add('chosen');
    const [box, frame] = [card.getBoundingClientRect(), element('objects').getBoundingClientRect()];
    const { offsetWidth: width, offsetHeight: height } = this.#menu;
    const above = box.top - frame.top - height - 4;
    const left = clamp(box.left - frame.left + (box.width - width) / 2, 0, frame.width - width);
    const top = clamp(above >= 0 ? above : box.bottom - frame.top + 4, 0, frame.height - height);
    Object.assign(this.#menu.style, { left: `${left}px`, top: `${top}px` });
  }

  /** Lists the cards that are now in the picture. A list that is being read must not be replaced at each frame. */
  list() {
    const options = namesOfCards();
    if (String(options) === this.#listed) return;
    this.#listed = String(options);
    options.sort(([one], [other]) => one.localeCompare(other));
    this.#list.replaceChildren(this.#list.options[0], ...options.map(([title, node]) => new Option(title, node)));
    this.open(this.#card() ? this.#node : null);
  }

  #card() {
    return element('objects').querySelector(`[data-node="${this.#node}"]`);
  }
}

/** @returns {string[][]} Each card's name and node. Cards that share a title are told apart by a way that leads to each. */
function namesOfCards() {
  /** @type {(selector: string, attribute: string) => [string, string][]} */
  const texts = (selector, attribute) =>
    [...element('objects').querySelectorAll(selector)].map((it) => [it.getAttribute(attribute) ?? '', it.querySelector('text')?.textContent ?? '']);
  const titles = new Map(texts('.card', 'data-node'));
  const shared = new Set([...titles.values()].sort().filter((title, at, sorted) => title === sorted[at - 1]));
  const arrivals = new Map(texts('.label', 'data-ends').reverse().map(([ends, label]) => [ends.split(' ')[1], [ends.split(' ')[0], label]]));
  /** @type {(node: string, steps: number) => string} */
  const wayTo = (node, steps) => {
    const [title, arrival] = [titles.get(node) ?? '', arrivals.get(node)];
    return arrival && steps > 0 && shared.has(title) ? `${wayTo(arrival[0], steps - 1)} › ${arrival[1]}` : title;
  };
  return [...titles].map(([node, title]) => [wayTo(node, 3) === title ? title : `${title} (${wayTo(node, 3)})`, node]);
}
