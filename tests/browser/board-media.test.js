/** @file Pictures that come late, and sounds that come too early or too often. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { BLUE, GREEN, PLACEHOLDER, RED, colors, expectColor, play, press, printed } from './games.js';
import { png, wav } from './media.js';
import { eventually } from './visit.js';

const MUSIC = 'const music = game.sound("music.wav") music.shouldLoop(true) music.play()';

/** Waits until the sounds that are playing are of these lengths. */
function hear(page, ...seconds) {
  const playing = () => page.$$eval('audio', (all) => all.filter((it) => !it.paused).map((it) => it.duration));
  return eventually(async () => assert.deepEqual(await playing(), seconds));
}

test('an empty name draws nothing, and a missing picture names its visual and shows once it is added', async (context) => {
  const { page, folder } = await play(
    context,
    `game.ground("grass.png")
     game.addVisual(new Thing(position = game.at(0, 0), image = ""))
     game.addVisual(new Thing(position = game.at(1, 0), image = "late.png"))`,
    { 'grass.png': png(7, 7, GREEN) },
  );
  await expectColor(page, 1.2, 0.5, PLACEHOLDER);
  await expectColor(page, 0.2, 0.5, GREEN);
  assert.match(await page.innerText('#lines'), /^"late.png", asked for by Thing.image\(\), is not in the folder assets$/);
  fs.writeFileSync(path.join(folder, 'assets/late.png'), png(20, 20, RED));
  await expectColor(page, 1.2, 0.5, RED);
});

test('a visual keeps its picture until the next one has arrived', async (context) => {
  const { page } = await play(
    context,
    `const hero = new Thing(position = game.origin(), image = "a.png")
     game.addVisual(hero)
     keyboard.b().onPressDo { hero.image("b.png") hero.position(game.at(2, 2)) }`,
    { 'a.png': png(20, 20, RED), 'b.png': png(20, 20, BLUE) },
  );
  await expectColor(page, 0.5, 0.5, RED);
  const asked = new Promise((resolve) => page.route('**/b.png', resolve));
  await press(page, 'b');
  const request = await asked;
  await expectColor(page, 2.5, 2.5, RED);
  await request.continue();
  await expectColor(page, 2.5, 2.5, BLUE);
});

test('a text has a dark outline', async (context) => {
  const { page } = await play(context, 'game.addVisual(new Thing(position = game.at(2, 2), text = "H"))');
  await eventually(async () => assert.ok((await colors(page, 5, 2, 2, 1)).includes('22,24,29')));
});

test('the effects due before the first key are dropped, and music ends with the game', async (context) => {
  const { page } = await play(
    context,
    `${MUSIC}
     game.onTick(50, "beep", { game.sound("beep.wav").play() counter.count(counter.count() + 1)
       if (counter.count() == 5) { game.removeTickEvent("beep") console.println("done") } })
     keyboard.q().onPressDo { game.sound("end.wav").play() game.stop() }`,
    { 'music.wav': wav(1), 'beep.wav': wav(9), 'end.wav': wav(8) },
    // Whatever a test does in a page counts as touching it, so the refusal is acted out.
    () => {
      const allowed = HTMLMediaElement.prototype.play;
      HTMLMediaElement.prototype.play = () => Promise.reject(new DOMException('', 'NotAllowedError'));
      addEventListener('keydown', () => (HTMLMediaElement.prototype.play = allowed), true);
    },
  );
  await printed(page, 'done');
  await eventually(async () => assert.equal(await page.locator('audio').count(), 1));
  await page.locator('#muted').waitFor();
  await press(page, 'x');
  await hear(page, 1);
  await press(page, 'q');
  await hear(page, 8);
});

test('only one tab is heard, and not one that has lost its connection', async (context) => {
  const { page } = await play(context, MUSIC, { 'music.wav': wav(1) }, () => {
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        window.socket = this;
      }
    };
  });
  await press(page, 'x');
  await hear(page, 1);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(other, 'x');
  await hear(other, 1);
  await hear(page);
  await press(page, 'x');
  await hear(other);
  await hear(page, 1);

  await page.evaluate(() => window.socket.close());
  await page.waitForEvent('websocket').then((socket) => socket.waitForEvent('framereceived'));
  await sleep(200);
  await hear(page);
});
