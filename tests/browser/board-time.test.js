/** @file Going back on the board's page: by frames, by `:undo`, and to the start when a file is saved. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { play, press, printed } from './games.js';
import { enter, eventually, photograph, send, visit } from './visit.js';

const titled = (page, title) => eventually(async () => assert.match(await page.title(), title));

test('a game is paused, stepped, taken back and played on from there', async (context) => {
  const { page } = await play(
    context,
    `game.onTick(1, "count", { counter.count(counter.count() + 1) game.title("frame " + counter.count()) })
     game.schedule(1500, { console.println("late") })`,
  );
  await printed(page, 'late');
  await page.click('#pause');
  const frame = Number((await enter(page, 'counter.count()')).slice(2));
  await page.click('#frame-on');
  await titled(page, new RegExp(`^frame ${frame + 1}$`));
  await press(page, 'F7 F7');
  await titled(page, new RegExp(`^frame ${frame - 1}$`));
  await photograph(page, 'paused');
  await page.locator('#moment').fill('0');
  await eventually(async () => assert.equal(await page.textContent('#clock'), '0.00 s'));
  assert.match(await enter(page, 'counter.count()'), /^✓ [01]$/);
  await page.click('#resume');
  await printed(page, 'late late');
});

test('each spell of play is undone and redone as one step, with the board open', async (context) => {
  const { page } = await visit(context, 'game');
  const standsOn = (plants) => eventually(async () => assert.equal(await page.locator('#readings dd').nth(2).textContent(), plants));
  await press(page, 'm m');
  await enter(page, 'hector.regar()');
  await press(page, 'o t');
  await standsOn('maíz adulto ×2, tomaco, trigo 0');
  for (const plants of ['maíz adulto ×2', 'maíz bebé ×2', '–', '–']) {
    await send(page, ':undo');
    await standsOn(plants);
  }
  assert.match(await page.innerText('#lines'), /last spell of play[^]*before: hector.regar\(\)[^]*last spell of play/);
  for (const plants of ['–', 'maíz bebé ×2', 'maíz adulto ×2']) {
    await send(page, ':redo');
    await standsOn(plants);
  }
  await press(page, 'c');
  await standsOn('–');
  await send(page, ':redo');
  await page.getByText('There is nothing to redo').waitFor();
});

test("undoing a change of board brings back the other's pictures and keys", async (context) => {
  const { page } = await visit(context, 'game');
  await send(page, ':game jack');
  await titled(page, /Jack/);
  await send(page, ':undo');
  await page.getByText('sembrar maíz').waitFor();
  assert.equal((await page.request.get(new URL('images/hector.png', page.url()).href)).status(), 200);
  await send(page, ':redo');
  await page.getByText('vender edificio').waitFor();
  assert.equal(await page.locator('#lines .warning').count(), 0);
});

test('with --watch, saving a file starts the game over in the open page, unless it is broken', async (context) => {
  const program = (title) => `program p { game.title(${title}) keyboard.q().onPressDo { game.stop() } game.start() }`;
  const { page, folder } = await visit(context, 'run main.wpgm --watch', { files: { 'main.wpgm': program('"one"') } });
  await titled(page, /one/);
  fs.writeFileSync(path.join(folder, 'main.wpgm'), program('nobody'));
  await page.getByText('nobody').first().waitFor();
  await press(page, 'q');
  await page.getByText('The game is over').waitFor();
  fs.writeFileSync(path.join(folder, 'main.wpgm'), program('"two"'));
  await titled(page, /two/);
  await page.locator('#pause').waitFor();
});
