/** @file The pages' main jobs, in Firefox. Playwright drives only a build of its own, so this uses Puppeteer. */

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { png } from './media.js';
import { PATIENCE_MS, eventually, onPath, start } from './wlk.js';

const executablePath = process.env.FIREFOX ?? onPath('firefox-esr') ?? onPath('firefox');
const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: PATIENCE_MS });
after(() => browser.close());

/** Any error in the page fails the test. */
async function visit(context, command, given) {
  const { address, terminal } = await start(context, command, given);
  const [page, problems] = [await browser.newPage(), []];
  page.on('pageerror', (error) => problems.push(error.message)).setDefaultTimeout(PATIENCE_MS);
  context.after(() => page.close().then(() => assert.deepEqual(problems, [])));
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(address.href);
  await page.waitForSelector('#objects svg, #keys button');
  return { page, terminal };
}

function expectTexts(page, selector, expected) {
  const texts = () => page.$$eval(selector, (all) => all.map((part) => part.textContent.trim()));
  return eventually(async () => assert.deepEqual((await texts()).sort(), expected.toSorted()));
}

async function enter(page, entry, answer) {
  await page.type('#entry', `${entry}\n`);
  await expectTexts(page, '#lines > .answer:last-child', [answer]);
}

test('the farm is played by keyboard, and answers at the prompt', async (context) => {
  const { page } = await visit(context, 'game');
  await page.focus('#board');
  for (const key of 'm r c ArrowRight'.split(' ')) await page.keyboard.press(key);
  await enter(page, 'hector.estado()', '✓ "tengo 0 monedas, y 1 planta para vender"');
  await page.reload();
  await page.waitForSelector('#keys button');
  await enter(page, 'hector.position()', '✓ 4@3');
});

test('a game draws its pictures, and is stopped in an endless handler', async (context) => {
  const program = `
    object box { var property position = game.at(0, 0) method image() = "red.png" }
    program main {
      game.width(2) game.height(1) game.cellSize(20) game.addVisual(box)
      keyboard.right().onPressDo { box.position(game.at(1, 0)) }
      keyboard.e().onPressDo { 1000000.times { i => 1000000.times { j => i } } }
      game.start()
    }`;
  const files = { 'main.wpgm': program, 'assets/red.png': png(20, 20, [255, 0, 0]) };
  const { page } = await visit(context, 'run main.wpgm', { files });
  const redCells = () => page.$eval('#board', (canvas) => [0.25, 0.75].map((across) => {
    return canvas.getContext('2d').getImageData(canvas.width * across, canvas.height / 2, 1, 1).data.join() === '255,0,0,255';
  }));
  await eventually(async () => assert.deepEqual(await redCells(), [true, false]));
  await page.focus('#board');
  await page.keyboard.press('e');
  await page.locator('#stop').click();
  await page.waitForSelector('#lines .failure');
  await page.keyboard.press('ArrowRight');
  await eventually(async () => assert.deepEqual(await redCells(), [false, true]));
});

test('the diagram follows both prompts, draws a trace, and keeps its texts on their cards', async (context) => {
  const { page, terminal } = await visit(context, '-d');
  await enter(page, 'milena.aves()', '✓ #{pepita, pepon}');
  terminal.type(':trace roque.alimentar(alpiste)');
  await expectTexts(page, '.card .title', ['milena', 'Set', 'pepita', 'pepon', 'roque', 'alpiste']);
  await expectTexts(page, '.row.changed', ['energia = 120', 'cenas = 1']);
  await expectTexts(page, '.party', ['wlk>', 'roque', 'pepita', 'alpiste']);
  await eventually(async () => assert.deepEqual(await page.$$eval('.card text', (all) => all.filter((text) => {
    const [box, band, frame] = [text, text.closest('.card').querySelector('.band'), text.closest('#objects')].map((it) => it.getBoundingClientRect());
    return box.right > band.right || band.right > frame.right || band.left < frame.left;
  }).map((text) => text.textContent)), []));
});

test('a card is dragged and focused on, the view is zoomed, and typing goes on', async (context) => {
  const { page } = await visit(context, '-d');
  await enter(page, 'roque.ave() == milena', '✓ false');
  await expectTexts(page, '.card .title', ['milena', 'Set', 'pepita', 'pepon', 'roque']);
  const box = () => page.$$eval('.card', (all) => all.find((it) => it.textContent.includes('roque')).querySelector('.band').getBoundingClientRect().toJSON());
  const first = await box();
  await page.mouse.move(first.x + 20, first.y + 15);
  await page.mouse.down();
  await page.mouse.move(first.x + 20, first.y - 65, { steps: 4 });
  await page.mouse.up();
  await eventually(async () => assert.ok(Math.abs((await box()).y - (first.y - 80)) < 3));
  await page.mouse.wheel({ deltaY: -200 });
  await eventually(async () => assert.ok((await box()).width > first.width * 1.1));
  await page.mouse.click(first.x + 20, first.y - 65);
  await page.locator('#focus').click();
  await expectTexts(page, '.card .title', ['pepita', 'roque']);
  await page.keyboard.type('pepita.volar(3)\n');
  await expectTexts(page, '.row.changed', ['energia = 87']);
});
