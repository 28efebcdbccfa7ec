/** @file Plays games on the board's page. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { BLUE, GREEN, PLACEHOLDER, RED, colors, expectColor, play, press } from './games.js';
import { blinkingGif, png, wav } from './media.js';
import { enter, eventually, photograph, send, visit } from './visit.js';

test('the farm is played by keyboard, answers at the prompt and survives a reload', async (context) => {
  const { page } = await visit(context, 'game');
  await eventually(async () => assert.equal(await page.title(), 'La granja de Héctor'));
  assert.match(await page.innerText('#keys'), /M\s+sembrar maíz/);
  await eventually(async () => assert.ok((await colors(page, 10, 3, 3, 1)).length > (await colors(page, 10, 5, 3, 1)).length + 3));
  const [farmer, soil] = [await colors(page, 10, 3, 3, 1), await colors(page, 10, 5, 3, 1)];
  const clothes = farmer.filter((color) => !soil.includes(color));
  const isAt = async (/** @type {number} */ x, /** @type {number} */ y) => {
    const there = await colors(page, 10, x, y, 1);
    return clothes.filter((color) => there.includes(color)).length > clothes.length / 2;
  };

  await press(page, 'm r c ArrowRight t r r ArrowRight m r ArrowUp o ArrowRight');
  await eventually(async () => assert.deepEqual([await isAt(3, 3), await isAt(6, 4)], [false, true]));
  assert.equal(await enter(page, 'hector.estado()'), '✓ "tengo 0 monedas, y 1 planta para vender"');
  assert.equal(await enter(page, 'hector.position(game.at(7, 5))'), '✓');
  await eventually(async () => assert.ok(await isAt(7, 5)));

  await page.reload();
  await eventually(async () => assert.ok(await isAt(7, 5)));
  assert.match(await page.innerText('#lines'), /1 planta para vender/);
  assert.ok(!(await colors(page, 10, 7, 6, 1)).includes('255,255,255'));
  await eventually(async () => {
    await press(page, 'Space');
    assert.ok((await colors(page, 10, 7, 6, 1)).includes('255,255,255'));
  });
  await photograph(page, 'farm');
});

test("Jack's site opens in Spanish, and takes the place of the farm", async (context) => {
  const { page, terminal } = await visit(context, '--lang es', { typed: [':game'] });
  await page.getByText('sembrar maíz').waitFor();
  terminal.type(':game jack');
  await eventually(async () => assert.match(await page.title(), /Jack/));
  assert.equal(await page.textContent('#legend h2'), 'Teclas');
  await enter(page, 'jack.comprar(madera, 4) jack.construir(new Granja()) jack.construir(new Granja())');
  await enter(page, 'jack.construir(new Casa())');
  assert.equal(await enter(page, 'jack.dias()'), '✓ 3');
  await photograph(page, 'jack');
});

test('images are drawn at their own size from the lower left corner, whatever their names say', async (context) => {
  const { page, terminal } = await play(
    context,
    `game.ground("grass.png")
     game.addVisual(new Thing(position = game.at(1, 1), image = "Señor Grande.JPG"))
     game.addVisual(new Thing(position = game.at(2, 1), image = "small.png"))
     game.addVisual(new Thing(position = game.at(4, 0), image = "missing.png"))
     game.addVisual(new Thing(position = game.at(0, 4), text = "HH"))`,
    { 'grass.png': png(7, 7, GREEN), 'people/señor grande.jpg': png(40, 60, RED), 'small.png': png(10, 10, BLUE) },
  );
  await expectColor(page, 1.1, 1.1, RED);
  await expectColor(page, 2.9, 3.9, RED);
  await expectColor(page, 3.1, 3.9, GREEN);
  await expectColor(page, 2.9, 4.1, GREEN);
  await expectColor(page, 2.4, 1.4, BLUE);
  await expectColor(page, 2.6, 1.4, RED);
  await expectColor(page, 4.2, 0.5, PLACEHOLDER);
  assert.ok((await colors(page, 5, 0, 4, 1)).includes(RED.join()));
  assert.equal(await page.locator('#lines .warning').count(), 1);
  assert.equal(terminal.text.match(/missing\.png/g)?.length, 1);

  await page.setViewportSize({ width: 800, height: 500 });
  await eventually(async () => assert.ok(((await page.locator('#board').boundingBox())?.height ?? 500) < 400));
  await expectColor(page, 2.9, 3.9, RED);
});

test('an animated GIF moves', async (context) => {
  const { page } = await play(context, 'game.boardGround("blink.gif")', { 'blink.gif': blinkingGif() });
  for (const color of [RED, BLUE, RED, BLUE]) await expectColor(page, 2, 2, color);
});

test('a held key counts once, and what is typed at the prompt is no key', async (context) => {
  const { page } = await play(context, 'keyboard.c().onPressDo { counter.count(counter.count() + 1) }');
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('c');
  await page.keyboard.up('c');
  await page.locator('#entry').pressSequentially('counter.cou');
  await page.keyboard.press('Tab');
  await eventually(async () => assert.match(await page.inputValue('#entry'), /^counter\.count/));
  assert.equal(await enter(page, 'counter.count()'), '✓ 1');
});

test('sounds loop, pause, change volume and stop', async (context) => {
  const { page } = await play(
    context,
    `const music = game.sound("music.wav")
     keyboard.m().onPressDo { music.shouldLoop(true) music.play() }
     keyboard.v().onPressDo { music.volume(0.25) }
     keyboard.p().onPressDo { music.pause() }
     keyboard.r().onPressDo { music.resume() }
     keyboard.s().onPressDo { music.stop() }
     keyboard.b().onPressDo { game.sound("beep.wav").play() }`,
    { 'music.wav': wav(1), 'beep.wav': wav(5) },
  );
  const hear = (/** @type {string[]} */ ...expected) => eventually(async () => {
    const heard = await page.$$eval('audio', (all) => all.map((it) => `${it.duration} ${it.paused} ${it.loop} ${it.volume}`));
    assert.deepEqual(heard, expected);
  });
  await press(page, 'm');
  await hear('1 false true 1');
  await press(page, 'v p');
  await hear('1 true true 0.25');
  await press(page, 'r b');
  await hear('1 false true 0.25', '5 false false 1');
  await hear('1 false true 0.25');

  await page.reload();
  await page.locator('audio').waitFor({ state: 'attached' });
  assert.equal(await page.locator('audio').count(), 1, 'the beep is not played again');
  await press(page, 'x');
  await hear('1 false true 0.25');
  await press(page, 's');
  await hear();
});

test('an endless handler and an endless entry can be stopped, and the game goes on', async (context) => {
  const { page } = await play(
    context,
    `keyboard.e().onPressDo { 1000000.times { i => 1000000.times { j => counter.count(1) } } }
     keyboard.f().onPressDo { console.println(1 / 0) }
     keyboard.p().onPressDo { console.println("alive") }`,
  );
  await press(page, 'e');
  await page.click('#stop');
  await page.click('#resume');
  await send(page, '1000000.times { i => 1000000.times { j => counter.count(2) } }');
  await page.click('#stop');
  await page.locator('#lines .failure').nth(1).waitFor();
  await press(page, 'f f f p');
  await page.locator('#lines .output', { hasText: 'alive' }).waitFor();
  assert.equal(await page.locator('#lines .failure').count(), 3, 'an exception is shown once');
  assert.equal(await enter(page, 'counter.count()'), '✓ 2');
});

test('a title, an output and a key are never markup', async (context) => {
  const markup = '<img src=x><b>&amp;';
  const { page } = await play(context, `game.title("${markup}") keyboard.a().onPressDo { console.println("${markup}") }`);
  await press(page, 'a');
  assert.equal(await page.textContent('#lines .output'), markup);
  assert.equal(await page.textContent('#title'), markup);
  assert.ok((await page.textContent('#keys dd'))?.includes(markup));
  assert.equal(await page.locator('img, b').count(), 0);
});

test('an idle board sends nothing', async (context) => {
  const { page, received } = await play(context, 'game.onTick(20, "count", { counter.count(counter.count() + 1) })');
  await sleep(600);
  assert.equal(received.filter((message) => message.includes('"board"')).length, 1);
  assert.equal(await enter(page, 'counter.count() > 0'), '✓ true');
});

test('a game that stops keeps its last frame until the page is closed', async (context) => {
  const setUp = 'keyboard.q().onPressDo { game.boardGround("end.png") game.stop() }';
  const { page, terminal } = await play(context, setUp, { 'end.png': png(4, 4, BLUE) });
  await press(page, 'q');
  await page.getByText('The game is over').waitFor();
  await expectColor(page, 2, 2, BLUE);
  await page.close();
  assert.deepEqual(await terminal.exit, [0, null]);
});
