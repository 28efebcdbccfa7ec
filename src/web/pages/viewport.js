/** @file Shows a part of the object diagram: pans and zooms it, and lets its cards be dragged. */

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ node: number, x: number, y: number }} Drag A card, and its top left corner. */

/** Fitting enlarges a small diagram up to this, so that it can be read from the back of a room. */
const MAX_FITTED_ZOOM = 1.6;
const MIN_ZOOM = 0.05;
const MAX_ZOOM = 5;

export class Viewport {
  #frame;
  /** @type {SVGSVGElement | null} */
  #svg = null;
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  /** The point of the diagram that is in the middle of the frame. */
  #center = { x: 0, y: 0 };
  #zoom = 1;
  /** Until the user pans, zooms or drags, the view follows the diagram as it grows. */
  #follows = true;
  /** @type {{ grip: Point, card: Drag | null } | null} */
  #gesture = null;
  #onDrag;

  /**
   * @param {HTMLElement} frame
   * @param {(drag: Drag) => void} onDrag
   */
  constructor(frame, onDrag) {
    this.#frame = frame;
    this.#onDrag = onDrag;
    frame.addEventListener('pointerdown', (event) => this.#grab(event));
    frame.addEventListener('pointermove', (event) => this.#move(event));
    frame.addEventListener('lostpointercapture', () => (this.#gesture = null));
    frame.addEventListener('wheel', (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoom(Math.exp(-pixels / 500), this.#locate(event));
    }, { passive: false });
    new ResizeObserver(() => (this.#follows ? this.fit() : this.#apply())).observe(frame);
  }

  /** @param {SVGSVGElement} svg */
  show(svg) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    const isFirst = !this.#svg?.querySelector('.card');
    const cards = new Set(this.#cards().map((card) => card.dataset.node));
    this.#bounds = { x, y, width, height };
    this.#svg = svg;
    this.#frame.replaceChildren(svg);
    this.#apply();
    // The view holds still for as long as it shows all that it should.
    const due = this.#cards().filter((card) => this.#follows || !cards.has(card.dataset.node));
    const notes = this.#follows ? svg.querySelectorAll('.label, .note') : [];
    if (isFirst || (!this.#gesture && ![...due, ...notes].every((part) => this.#isInSight(part)))) this.fit();
  }

  fit() {
    const { x, y, width, height } = this.#bounds;
    this.#zoom = Math.min(this.#frame.clientWidth / width, this.#frame.clientHeight / height, MAX_FITTED_ZOOM) || 1;
    this.#center = { x: x + width / 2, y: y + height / 2 };
    this.#follows = true;
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {Point} pivot The point of the diagram that stays where it is.
   */
  zoom(factor, pivot = this.#center) {
    const zoom = Math.max(MIN_ZOOM, Math.min(this.#zoom * factor, MAX_ZOOM));
    const kept = this.#zoom / zoom;
    this.#center = { x: pivot.x + (this.#center.x - pivot.x) * kept, y: pivot.y + (this.#center.y - pivot.y) * kept };
    this.#zoom = zoom;
    this.#follows = false;
    this.#apply();
  }

  #cards() {
    return [...(this.#svg?.querySelectorAll(/** @type {'g'} */ ('g.card')) ?? [])];
  }

  /** @param {Element} part */
  #isInSight(part) {
    const [box, frame] = [part.getBoundingClientRect(), this.#frame.getBoundingClientRect()];
    return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
  }

  #apply() {
    const [width, height] = [this.#frame.clientWidth / this.#zoom, this.#frame.clientHeight / this.#zoom];
    const corner = [this.#center.x - width / 2, this.#center.y - height / 2];
    this.#svg?.setAttribute('viewBox', [...corner, width, height].join(' '));
    // A picture that arrives during a drag is a little behind the pointer.
    const held = this.#gesture?.card;
    if (held) this.#svg?.querySelector(`[data-node="${held.node}"]`)?.setAttribute('transform', `translate(${held.x} ${held.y})`);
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
    const group = event.target instanceof Element ? event.target.closest('.card') : null;
    const place = group instanceof SVGGElement ? group.transform.baseVal.getItem(0).matrix : null;
    const card = place && { node: Number(group?.getAttribute('data-node')), x: place.e, y: place.f };
    this.#gesture = { grip: this.#locate(event), card };
    this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#gesture || !event.isPrimary) return;
    const { grip, card } = this.#gesture;
    const here = this.#locate(event);
    const [dx, dy] = [here.x - grip.x, here.y - grip.y];
    if (card) {
      this.#gesture = { grip: here, card: Object.assign(card, { x: card.x + dx, y: card.y + dy }) };
      this.#onDrag(card);
    } else {
      this.#center = { x: this.#center.x - dx, y: this.#center.y - dy };
    }
    this.#follows = false;
    this.#apply();
  }
}
