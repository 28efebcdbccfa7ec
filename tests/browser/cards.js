/** @file Opens the diagram's page, and looks at what it draws. */

import assert from 'node:assert/strict';
import { eventually, visit } from './visit.js';

/** @import { TestContext } from 'node:test' */
/** @import { Page } from 'playwright-core' */

/**
 * @param {TestContext} context
 * @param {string} flags
 */
export const openLesson = (context, flags = '--lang en') => visit(context, `-d ${flags}`);

/**
 * @param {Page} page
 * @param {string} title
 */
export const card = (page, title) => page.locator('.card', { has: page.locator('.title', { hasText: title }) });

/**
 * Waits until the texts of some elements are these, in any order.
 * @param {Page} page
 * @param {string} selector
 * @param {string[]} expected
 */
export function expectTexts(page, selector, expected) {
  return eventually(async () => {
    const texts = await page.locator(selector).allTextContents();
    assert.deepEqual(texts.map((text) => text.trim()).sort(), expected.toSorted());
  });
}

/**
 * Measures what the browser has drawn: no two texts overlap, and no label is over a card.
 * @param {Page} page
 * @param {string} picture
 */
export async function assertLegible(page, picture) {
  const overlaps = (/** @type {string} */ selector) => page.$$eval(selector, (all) => {
    const boxes = all.map((part) => ({ text: part.textContent, box: part.getBoundingClientRect() }));
    return boxes.flatMap(({ text, box: a }, index) => boxes.slice(0, index)
      .filter(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((other) => [text, other.text]));
  });
  assert.ok((await page.locator(`${picture} text`).count()) > 5);
  assert.deepEqual(await overlaps(`${picture} text`), []);
  assert.deepEqual(await overlaps(`${picture} .card > .band, ${picture} .label text`), []);
  const spills = await page.$$eval(`${picture} .card text`, (all) => all.filter((text) => {
    const band = text.closest('.card')?.querySelector('.band');
    return text.getBoundingClientRect().right > (band?.getBoundingClientRect().right ?? 0);
  }).length);
  assert.equal(spills, 0);
}
