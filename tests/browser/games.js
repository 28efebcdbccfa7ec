/** @file Opens small games on the board's page, plays them and looks at their canvas. */

import assert from 'node:assert/strict';
import { eventually, visit } from './visit.js';

/** @import { TestContext } from 'node:test' */
/** @import { Page } from 'playwright-core' */

export const [RED, GREEN, BLUE, PLACEHOLDER] = [[255, 0, 0], [0, 160, 0], [0, 0, 255], [214, 64, 159]];

/**
 * Opens a game of 5 × 5 cells of 20 pixels.
 * @param {TestContext} context
 * @param {string} setUp The statements before `game.start()`.
 * @param {Record<string, Buffer>} assets
 * @param {() => void} [before] A script to run in the page before its own.
 */
export function play(context, setUp, assets = {}, before) {
  const program = `
    class Thing {
      var property position
      var property image = null
      var property text = null
      method textColor() = "FF0000FF"
    }
    object counter { var property count = 0 }
    program main {
      game.width(5) game.height(5) game.cellSize(20)
      ${setUp}
      game.start()
    }`;
  const files = Object.fromEntries(Object.entries(assets).map(([name, bytes]) => [`assets/${name}`, bytes]));
  return visit(context, 'run main.wpgm', { files: { 'main.wpgm': program, ...files }, before });
}

/**
 * The colours in a box of the canvas, given in cells from its lower left corner.
 * @param {Page} page
 * @param {number} cells Across the board.
 * @param {[x: number, y: number, side: number]} box
 */
export function colors(page, cells, ...box) {
  return page.evaluate(([across, x, y, side]) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('board'));
    const cell = canvas.width / across;
    const size = Math.max(1, side * cell);
    const data = canvas.getContext('2d')?.getImageData(x * cell, canvas.height - y * cell - size, size, size).data ?? [];
    const found = new Set();
    for (let at = 0; at < data.length; at += 4) found.add(data.slice(at, at + 3).join());
    return [...found].sort();
  }, [cells, ...box]);
}

/**
 * Waits until a point of a small game's board has a colour.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @param {number[]} color
 */
export function expectColor(page, x, y, color) {
  return eventually(async () => assert.deepEqual(await colors(page, 5, x, y, 0), [color.join()]));
}

/**
 * @param {Page} page
 * @param {string} keys
 */
export async function press(page, keys) {
  await page.focus('#board');
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

/**
 * Waits until these words, and no others, are what the game has printed.
 * @param {Page} page
 * @param {string} words
 */
export function printed(page, words) {
  const lines = page.locator('#lines .output');
  return eventually(async () => assert.equal((await lines.allTextContents()).join(' ').replaceAll('\n', ' '), words));
}
