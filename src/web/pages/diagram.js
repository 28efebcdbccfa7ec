/** @file The diagram's view. The session lays out and draws both pictures, with the code that writes SVG files. */

import { download, element, pick } from './frame.js';
import { Viewport } from './viewport.js';

/** @import { Transport } from './transport.js' */

/** A sequence diagram shrinks to fit its panel, but no further than this. Then it scrolls. */
const MIN_SEQUENCE_ZOOM = 0.7;
const ZOOM_STEP = 1.25;

/** @param {string} source */
function parse(source) {
  const root = new DOMParser().parseFromString(source, 'image/svg+xml').documentElement;
  if (!(root instanceof SVGSVGElement)) throw new Error('The server sent no picture');
  return root;
}

/** @param {string | null} source */
function showSequence(source) {
  element('untraced').hidden = Boolean(source);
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
function focusOn({ target }) {
  const node = target instanceof Element && target.closest('.card')?.getAttribute('data-node');
  for (const part of document.querySelectorAll('[data-ends]')) {
    part.classList.toggle('near', Boolean(node) && part.matches(`[data-ends~="${node}"]`));
  }
}

/**
 * Brings `diagram-view.html` and `messages.html` to life, once they are in the document.
 * @param {Transport} transport
 */
export function setUpDiagram(transport) {
  const viewport = new Viewport(element('objects'), (drag) => transport.send({ type: 'drag', ...drag }));
  let drawing = '';
  let isTidying = false;
  transport.on('objects', (source) => {
    drawing = source;
    const svg = parse(source);
    element('empty').hidden = svg.querySelector('.card') !== null;
    viewport.show(svg);
    if (isTidying) viewport.fit();
    isTidying = false;
  });
  transport.on('sequence', showSequence);
  element('objects').addEventListener('pointerover', focusOn);
  element('objects').addEventListener('pointerleave', focusOn);
  element('closer').addEventListener('click', () => viewport.zoom(ZOOM_STEP));
  element('farther').addEventListener('click', () => viewport.zoom(1 / ZOOM_STEP));
  element('fit').addEventListener('click', () => viewport.fit());
  element('tidy').addEventListener('click', () => (isTidying = transport.send({ type: 'tidy' })));
  element('download').addEventListener('click', () => download(new Blob([drawing], { type: 'image/svg+xml' }), pick('objects.svg', 'objetos.svg')));
}
