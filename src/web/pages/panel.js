/** @file The side panel of the diagram's page: it folds down to the prompt, changes its width, and gets the typing. */

import { element, recall, remember } from './frame.js';

const KEY_STEP = 40;

export function setUpPanel() {
  const divider = element('divider');
  fold(recall('folded') === 'true');
  resize(Number(recall('panel')));
  element('fold').addEventListener('click', () => fold(!document.body.classList.contains('folded')));
  divider.addEventListener('pointerdown', (event) => divider.setPointerCapture(event.pointerId));
  divider.addEventListener('pointermove', ({ pointerId, clientX }) => divider.hasPointerCapture(pointerId) && resize(innerWidth - clientX));
  divider.addEventListener('keydown', ({ key }) => {
    const step = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[key];
    if (step) resize(element('panel').offsetWidth + step);
  });
  const field = document.getElementById('entry');
  if (field) keepTyping(field);
}

/** @param {boolean} isFolded */
function fold(isFolded) {
  document.body.classList.toggle('folded', isFolded);
  element('fold').ariaExpanded = String(!isFolded);
  remember('folded', String(isFolded));
}

/** @param {number} width */
function resize(width) {
  if (!width) return;
  document.body.style.setProperty('--panel', `${width}px`);
  remember('panel', String(width));
}

/**
 * Nothing else on the page takes text, so the prompt gets it wherever the focus has gone.
 * @param {HTMLElement} field
 */
function keepTyping(field) {
  field.focus();
  // A finger would bring the screen's keyboard up, and whoever has selected some text wants to copy it.
  document.addEventListener('pointerup', ({ pointerType, target }) => {
    const isListing = target instanceof Element && target.closest('select');
    if (pointerType === 'mouse' && !isListing) setTimeout(() => String(getSelection()) || field.focus());
  });
  document.addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey, target }) => {
    const pressesControl = key === ' ' && target instanceof Element && target.matches('button, select');
    // AltGr, which Spanish keyboards need for braces, counts as Ctrl and Alt together.
    const isShortcut = (metaKey || (ctrlKey && !altKey)) && key !== 'v';
    if ((key.length === 1 || key === 'Dead') && !isShortcut && !pressesControl) field.focus();
  });
}
