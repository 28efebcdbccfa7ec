/** @file The classroom's two boards, on the screens that a class has. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { colors, press } from './games.js';
import { enter, eventually, photograph, visit } from './visit.js';

const SCREENS = [[390, 720], [683, 640], [1280, 720]];

/** Keeps the size of the smallest text drawn on the canvas. */
function watchTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...parts) {
    window.smallest = Math.min(window.smallest ?? Infinity, parseFloat(this.font.match(/[\d.]+px/)) / devicePixelRatio);
    fillText.apply(this, parts);
  };
}

for (const [game, keys, count] of [['hector', 'm r c t ArrowUp ArrowUp o m', 11], ['jack', '2 2 g 1 2 3 4 c', 17]]) {
  test(`every key of ${game} is in view and can be tapped, and no text is small`, async (context) => {
    const { page } = await visit(context, `game ${game} --lang es`, { before: watchTexts });
    await press(page, keys);
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await eventually(async () => {
        const board = await page.locator('#board').boundingBox();
        assert.ok(board.width >= 320 && board.x + board.width <= width && board.y + board.height <= height, JSON.stringify(board));
      });
      await photograph(page, `${game}-${width}`);
      const sides = await page.$$eval('#keys button', (all) => all.map((it) => Math.min(it.offsetWidth, it.offsetHeight)));
      assert.deepEqual(sides.map((side) => side >= (width < 760 ? 44 : 24)), Array(count).fill(true));
      const faults = await page.$$eval('#legend, #legend :is(dt, dd, p)', (all) => {
        const isCut = (it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
        return all.filter((it) => isCut(it) || parseFloat(getComputedStyle(it).fontSize) < 12).map((it) => it.textContent);
      });
      assert.deepEqual(faults, []);
    }
    assert.ok((await page.evaluate(() => window.smallest)) >= 12);
  });
}

test('the farm shows what Héctor stands on, his harvest, his gold and the coins of the markets', async (context) => {
  const { page } = await visit(context, 'game');
  const expect = (text) => eventually(async () => assert.match(await page.innerText('#readings'), text));
  await enter(page, 'hector.position(game.at(8, 0))');
  await eventually(async () => assert.ok((await colors(page, 10, 8, 0, 1)).length > (await colors(page, 10, 5, 0, 1)).length + 3));
  const bare = await colors(page, 10, 8.5, 0, 0.5);
  await press(page, 'o');
  await expect(/a mano\s+tomaco/);
  await eventually(async () => assert.notDeepEqual(await colors(page, 10, 8.5, 0, 0.5), bare));
  await press(page, 'c');
  await expect(/oro\s+0\s+cosecha\s+tomaco[^]*1000 · 5000 · 200/);
  await press(page, 'ArrowRight v');
  await expect(/oro\s+80\s+cosecha\s+–[^]*1000 · 5000 · 120/);
});

test("Jack's page says what a granja and a taller do", async (context) => {
  const { page } = await visit(context, 'game jack');
  await page.getByText(/Cada granja produce.*Cada taller hace/).waitFor();
});
