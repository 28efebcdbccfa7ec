/** @file The diagram's view. The session lays out and draws both pictures, with the code that writes SVG files. */

import { CardMenu } from './card-menu.js';
import { download, element, pick } from './frame.js';
import { Viewport } from './viewport.js';

/** @import { Objects, Transport } from './transport.js' */

/** A sequence diagram shrinks to fit its panel, but no further than this. Then it scrolls. */
const MIN_SEQUENCE_ZOOM = 0.85;
const ZOOM_STEP = 1.25;
const SVG = 'image/svg+xml';

/**
 * Brings `diagram-view.html` and `messages.html` to life, once they are in the document.
 * @param {Transport} transport
 */
export function setUpDiagram(transport) {
  const viewport = new Viewport(element('objects'), {
    drag: (drag) => transport.send({ type: 'drag', ...drag }),
    tap: (node) => menu.open(node),
    move: () => {
      menu.follow();
      countUnseen(viewport);
    },
  });
  const menu = new CardMenu(transport, viewport);
  /** @type {Objects | undefined} */
  let objects;
  /** @type {string | null} */
  let sequence = null;
  transport.on('objects', (next) => {
    const svg = parse(next.svg);
    element('empty').hidden = svg.querySelector('.card') !== null || next.hidden.count > 0;
    countHidden(next.hidden);
    viewport.show(svg, { isLaidOut: next.layouts !== objects?.layouts, isAfterEntry: next.entries !== objects?.entries });
    menu.list();
    objects = next;
  });
  transport.on('sequence', (next) => next === sequence || showSequence((sequence = next)));
  element('objects').addEventListener('pointerover', bringOutArrows);
  element('objects').addEventListener('pointerleave', bringOutArrows);
  for (const [id, action] of Object.entries({
    closer: () => viewport.zoom(ZOOM_STEP),
    farther: () => viewport.zoom(1 / ZOOM_STEP),
    fit: () => viewport.showAll(),
    outside: () => viewport.bringIn(viewport.unseen('.card.changed')),
    reveal: () => transport.send({ type: 'reveal' }),
    tidy: () => transport.send({ type: 'tidy' }),
    download: () => objects && download(objects.svg, SVG, pick('objects.svg', 'objetos.svg')),
    'download-sequence': () => sequence && download(sequence, SVG, pick('messages.svg', 'mensajes.svg')),
  })) {
    element(id).addEventListener('click', action);
  }
}

/** @param {string} source */
function parse(source) {
  const root = new DOMParser().parseFromString(source, SVG).documentElement;
  if (!(root instanceof SVGSVGElement)) throw new Error('The session sent no picture');
  return root;
}

/** @param {Objects['hidden']} hidden */
function countHidden({ count, changed }) {
  const text = pick(`Bring back ${count} hidden`, count === 1 ? 'Mostrar 1 oculto' : `Mostrar ${count} ocultos`);
  const changes = changed > 0 ? pick(` (${changed} changed)`, ` (${changed} con cambios)`) : '';
  Object.assign(element('reveal'), { hidden: count === 0, textContent: text + changes, className: changes && 'fresh' });
}

/** @param {Viewport} viewport */
function countUnseen(viewport) {
  const [all, changed] = ['.card', '.card.changed'].map((selector) => viewport.unseen(selector).length);
  element('unseen').textContent = all > 0 ? pick(` (${all} more)`, ` (${all} más)`) : '';
  const textContent = pick(`${changed} changed out of view`, `${changed} con cambios fuera de vista`);
  Object.assign(element('outside'), { hidden: changed === 0, textContent });
}

/** @param {string | null} source */
function showSequence(source) {
  element('untraced').hidden = Boolean(source);
  element('download-sequence').hidden = !source;
  if (!source) return element('sequence').replaceChildren();
  const svg = parse(source);
  const { width } = svg.viewBox.baseVal;
  svg.style.width = `clamp(${width * MIN_SEQUENCE_ZOOM}px, 100%, ${width * 1.15}px)`;
  element('sequence').replaceChildren(svg);
}

/**
 * Brings out the arrows of the card under the pointer, which in a crowd are hard to follow.
 * @param {PointerEvent} event
 */
function bringOutArrows({ target }) {
  const node = target instanceof Element && target.closest('.card')?.getAttribute('data-node');
  for (const part of element('objects').querySelectorAll('[data-ends]')) {
    part.classList.toggle('near', Boolean(node) && part.matches(`[data-ends~="${node}"]`));
  }
}
