/** @file The strip that tells what went wrong, or what was done. */

import { element } from '../../web/pages/frame.js';

/** @param {string} text An empty one takes the strip away. */
export function notify(text) {
  element('notice-text').textContent = text;
  element('notice').hidden = !text;
}

/**
 * Does something, and tells the user if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    notify(error instanceof Error ? error.message : String(error));
  }
}

/**
 * @param {string} id A button's.
 * @param {() => unknown} work
 */
export function onClick(id, work) {
  element(id).addEventListener('click', () => attempt(work));
}
