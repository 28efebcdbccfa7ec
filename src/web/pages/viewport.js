/** @file Shows a part of the object diagram: pans and zooms it, and lets its cards be dragged. */

import { clamp } from './frame.js';

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ node: number, x: number, y: number }} Drag A card, and its top left corner. */

/**
 * @typedef {object} Listeners
 * @property {(drag: Drag) => void} drag
 * @property {(node: number | null) => void} tap On a card, or on the background.
 * @property {() => void} move What is in view may have changed.
 */

/** Fitting enlarges a small diagram up to this, so that it can be read from the back of a room. */
const MAX_FITTED_ZOOM = 1.6;
/** Below this the text is under 12 pixels. A diagram that would need less opens on a part of itself. */
const MIN_READABLE_ZOOM = 0.93;
const MIN_ZOOM = 0.05;
const MAX_ZOOM = 5;
/** Around what is brought into view, in the diagram's pixels. */
const MARGIN = 12;
/** A pointer that comes up within this many pixels of where it went down has tapped. */
const TAP_PIXELS = 4;

export class Viewport {
  #frame;
  /** @type {SVGSVGElement | null} */
  #svg = null;
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  /** The point of the diagram that is in the middle of the frame. */
  #center = { x: 0, y: 0 };
  #zoom = 1;
  /** @type {number | null} How far the view shrinks to follow the diagram, until the user pans, zooms or drags. */
  #leastZoom = MIN_READABLE_ZOOM;
  /** @type {{ grip: Point, card: Drag | null, hasMoved: boolean } | null} */
  #gesture = null;
  #listeners;

  /**
   * @param {HTMLElement} frame
   * @param {Listeners} listeners
   */
  constructor(frame, listeners) {
    this.#frame = frame;
    this.#listeners = listeners;
    frame.addEventListener('pointerdown', (event) => this.#grab(event));
    frame.addEventListener('pointermove', (event) => this.#move(event));
    frame.addEventListener('pointerup', () => this.#gesture?.hasMoved === false && listeners.tap(this.#gesture.card?.node ?? null));
    frame.addEventListener('lostpointercapture', () => (this.#gesture = null));
    frame.addEventListener('wheel', (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoom(Math.exp(-pixels / 500), this.#locate(event));
    }, { passive: false });
    new ResizeObserver(() => this.#fit()).observe(frame);
  }

  /**
   * The view holds still for as long as it shows all that it should. A game's changes never pan it.
   * @param {SVGSVGElement} svg
   * @param {{ isLaidOut: boolean, isAfterEntry: boolean }} cause
   */
  show(svg, { isLaidOut, isAfterEntry }) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    const isFresh = isLaidOut || !this.#svg?.querySelector('.card');
    this.#bounds = { x, y, width, height };
    this.#svg = svg;
    this.#frame.replaceChildren(svg);
    this.#apply();
    if (this.#gesture) return;
    if (isFresh) this.#leastZoom = MIN_READABLE_ZOOM;
    if (isFresh || (this.#zoom !== this.#leastZoom && this.unseen('.card, .label, .note').length > 0)) this.#fit();
    if (isAfterEntry) this.#showChanges();
  }

  showAll() {
    this.#leastZoom = MIN_ZOOM;
    this.#fit();
  }

  /**
   * @param {number} factor
   * @param {Point} pivot The point of the diagram that stays where it is.
   */
  zoom(factor, pivot = this.#center) {
    const zoom = clamp(this.#zoom * factor, MIN_ZOOM, MAX_ZOOM);
    const kept = this.#zoom / zoom;
    this.#center = { x: pivot.x + (this.#center.x - pivot.x) * kept, y: pivot.y + (this.#center.y - pivot.y) * kept };
    this.#zoom = zoom;
    this.#leastZoom = null;
    this.#apply();
  }

  /** @param {Element} card */
  goTo(card) {
    if (this.#zoom < MIN_READABLE_ZOOM) this.zoom(1 / this.#zoom, middle(this.#boxOf(card)));
    this.bringIn([card]);
  }

  /**
   * The parts of a kind that aren't whole in view.
   * @param {string} selector
   */
  unseen(selector) {
    return this.#parts(selector).filter((part) => !this.#holds(this.#center, this.#boxOf(part)));
  }

  /**
   * Pans as little as shows as many of some parts as fit.
   * @param {Element[]} parts
   */
  bringIn(parts) {
    const boxes = parts.map((part) => this.#boxOf(part));
    const choices = boxes.map((box) => boxes.reduce((center, next) => {
      const moved = this.#toward(center, next);
      return this.#holds(moved, box) ? moved : center;
    }, this.#toward(this.#center, box)));
    this.#chooseCenter(choices, boxes);
  }

  /** Of a card that is larger than the view, the changed row matters more than the title. */
  #showChanges() {
    if (this.unseen('.card.changed').length > 0) this.bringIn(this.#parts('.card.changed'));
    if (this.unseen('.row.changed').length > 0) this.bringIn(this.#parts('.row.changed'));
  }

  /** Shows the whole diagram or, if that would be too small, its fullest part. */
  #fit() {
    if (this.#leastZoom === null) return this.#apply();
    const { x, y, width, height } = this.#bounds;
    const whole = Math.min(this.#frame.clientWidth / width, this.#frame.clientHeight / height, MAX_FITTED_ZOOM) || 1;
    const cards = this.#parts('.card').map((card) => this.#boxOf(card));
    this.#zoom = Math.max(whole, this.#leastZoom);
    const [across, down] = this.#size();
    const within = (/** @type {Box} */ card) => ({
      x: across >= width ? x + width / 2 : clamp(card.x - MARGIN + across / 2, x + across / 2, x + width - across / 2),
      y: down >= height ? y + height / 2 : clamp(card.y - MARGIN + down / 2, y + down / 2, y + height - down / 2),
    });
    const corners = cards.flatMap((left) => cards.map((top) => within({ ...left, y: top.y })));
    this.#chooseCenter(this.#zoom === whole ? [middle(this.#bounds)] : corners, cards);
    if (this.#zoom !== whole) this.#showChanges();
  }

  /**
   * Moves to the first of some points from which the most boxes are seen.
   * @param {Point[]} choices
   * @param {Box[]} boxes
   */
  #chooseCenter(choices, boxes) {
    const size = this.#size();
    const counts = choices.map((center) => boxes.filter((box) => this.#holds(center, box, size)).length);
    this.#center = choices[counts.indexOf(Math.max(...counts))] ?? this.#center;
    this.#apply();
  }

  /**
   * The nearest point from which a box is seen, or its top left corner if it doesn't fit.
   * @param {Point} center
   * @param {Box} box
   */
  #toward(center, { x, y, width, height }) {
    const [across, down] = this.#size().map((length) => length / 2 - MARGIN);
    return { x: clamp(center.x, x + width - across, x + across), y: clamp(center.y, y + height - down, y + down) };
  }

  /**
   * @param {Point} center
   * @param {Box} box
   */
  #holds(center, box, [across, down] = this.#size()) {
    const { x, y } = middle(box);
    return 2 * Math.abs(x - center.x) + box.width <= across + 1 && 2 * Math.abs(y - center.y) + box.height <= down + 1;
  }

  /** Of the view, in the diagram's pixels. */
  #size() {
    return [this.#frame.clientWidth / this.#zoom, this.#frame.clientHeight / this.#zoom];
  }

  /** @param {string} selector */
  #parts(selector) {
    return [...(this.#svg?.querySelectorAll(selector) ?? [])];
  }

  /**
   * In the diagram's pixels.
   * @param {Element} part
   */
  #boxOf(part) {
    const { x, y, width, height } = /** @type {SVGGElement} */ (part).getBBox();
    const card = grasp(part) ?? { x: 0, y: 0 };
    return { x: x + card.x, y: y + card.y, width, height };
  }

  #apply() {
    const [width, height] = this.#size();
    const corner = [this.#center.x - width / 2, this.#center.y - height / 2];
    this.#svg?.setAttribute('viewBox', [...corner, width, height].join(' '));
    // A picture that arrives during a drag is a little behind the pointer.
    const held = this.#gesture?.card;
    if (held) this.#svg?.querySelector(`[data-node="${held.node}"]`)?.setAttribute('transform', `translate(${held.x} ${held.y})`);
    this.#listeners.move();
  }

  /**
   * The point of the diagram that is under the pointer.
   * @param {MouseEvent} event
   */
  #locate({ clientX, clientY }) {
    const { x, y, width, height } = this.#frame.getBoundingClientRect();
    return {
      x: this.#center.x + (clientX - x - width / 2) / this.#zoom,
      y: this.#center.y + (clientY - y - height / 2) / this.#zoom,
    };
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const card = event.target instanceof Element ? grasp(event.target) : null;
    this.#gesture = { grip: this.#locate(event), card, hasMoved: false };
    this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#gesture || !event.isPrimary) return;
    const { grip, card, hasMoved } = this.#gesture;
    const here = this.#locate(event);
    const [dx, dy] = [here.x - grip.x, here.y - grip.y];
    if (!hasMoved && Math.hypot(dx, dy) * this.#zoom < TAP_PIXELS) return;
    this.#gesture = { grip: card ? here : grip, card, hasMoved: true };
    if (card) this.#listeners.drag(Object.assign(card, { x: card.x + dx, y: card.y + dy }));
    else this.#center = { x: this.#center.x - dx, y: this.#center.y - dy };
    this.#leastZoom = null;
    this.#apply();
  }
}

/**
 * The card that an element is part of, if any.
 * @param {Element} part
 * @returns {Drag | null}
 */
function grasp(part) {
  const card = part.closest('.card');
  if (!(card instanceof SVGGElement)) return null;
  const { e: x, f: y } = card.transform.baseVal.getItem(0).matrix;
  return { node: Number(card.dataset.node), x, y };
}

/** @param {Box} box */
function middle({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}
