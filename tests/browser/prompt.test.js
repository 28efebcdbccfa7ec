/** @file Types at the page's prompt, beside the terminal's. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { card, expectTexts, openLesson } from './cards.js';
import { play, press, printed } from './games.js';
import { enter, eventually, photograph, send, visit } from './visit.js';

const ENDLESS = '1000000.times { i => 1000000.times { j => i } }';

const expectField = (page, text) => eventually(async () => assert.equal(await page.inputValue('#entry'), text));

test('an unfinished entry goes on in the next line, and the arrow brings it back', async (context) => {
  const { page } = await openLesson(context);
  await page.keyboard.type('[1, 2].map { n =>\n');
  await expectField(page, '[1, 2].map { n =>\n');
  await page.keyboard.type('n * 2 }\n');
  await expectTexts(page, '#lines .answer', ['✓ [2, 4]']);
  await page.keyboard.press('ArrowUp');
  await expectField(page, '[1, 2].map { n =>\nn * 2 }');
});

test('Ctrl-C drops an entry, and the arrows keep what was being typed', async (context) => {
  const { page } = await openLesson(context);
  await page.keyboard.type('pepita.volar(\n');
  await expectField(page, 'pepita.volar(\n');
  await page.keyboard.press('Control+c');
  await expectField(page, '');
  assert.equal(await enter(page, '6 * 7'), '✓ 42');
  await page.keyboard.type('roq');
  await page.keyboard.press('ArrowUp');
  await expectField(page, '6 * 7');
  await page.keyboard.press('ArrowDown');
  await expectField(page, 'roq');
});

test('pasted lines are answered one by one, and a paste that is too long says so', async (context) => {
  const { page } = await openLesson(context);
  await send(page, 'pepita.volar(3)\r\npepita.energia()\n\n:undo\n[1]\n  .size()\nnadie\npepita.volar(');
  await expectField(page, 'pepita.volar(\n');
  const voices = () => page.$$eval('#lines pre', (all) => all.slice(2).map((line) => line.className).join(' '));
  await eventually(async () => assert.equal(await voices(), 'entry answer entry answer entry output entry answer entry failure'));
  await expectTexts(page, '#lines .answer', ['✓', '✓ 87', '✓ 1']);

  await page.fill('#entry', `"${'ñ'.repeat(40_000)}"`);
  await page.keyboard.press('Enter');
  await page.getByText('That is too long').waitFor();
});

test('typing reaches the prompt after a drag and after a button', async (context) => {
  const { page } = await openLesson(context);
  await enter(page, 'pepita');
  await card(page, 'pepita').dragTo(page.locator('#objects'), { targetPosition: { x: 200, y: 200 } });
  await page.keyboard.type('1 + 1\n');
  await page.click('#tidy');
  await page.keyboard.type('2 + 2\n');
  await page.focus('#closer');
  await page.keyboard.type('3 + 3\n');
  await expectTexts(page, '#lines .answer', ['✓ pepita', '✓ 2', '✓ 4', '✓ 6']);
});

test('a project is reloaded and its entries rerun, and a broken file leaves the world as it was', async (context) => {
  const source = (energy) => `object ave { var property energia = ${energy} }`;
  const { page, folder } = await visit(context, 'repl aves.wlk', { files: { 'aves.wlk': source(1) } });
  await enter(page, 'ave.energia(ave.energia() * 2)');
  fs.writeFileSync(path.join(folder, 'aves.wlk'), source('nadie'));
  await send(page, ':reload');
  await page.locator('#lines .failure', { hasText: 'the world stays as it was' }).waitFor();
  assert.match(await page.innerText('#lines .listing'), /aves\.wlk:1[^]*nadie/);
  fs.writeFileSync(path.join(folder, 'aves.wlk'), source(50));
  await send(page, ':rerun');
  await expectTexts(page, '.row', ['energia = 100']);
  await send(page, ':reload');
  await expectTexts(page, '.row', ['energia = 50']);
});

test(":game opens a board from the diagram's page, and :reload starts it over", async (context) => {
  const { page } = await openLesson(context);
  await send(page, ':game jack');
  const [board] = await Promise.all([page.waitForEvent('popup'), page.getByRole('link', { name: 'Board' }).click()]);
  await eventually(async () => assert.match(await board.title(), /Jack/));
  await send(board, ':game');
  await eventually(async () => assert.equal(await board.title(), 'La granja de Héctor'));
  await press(board, 'ArrowRight');
  assert.equal(await enter(board, 'hector.position()'), '✓ 4@3');
  await send(board, ':reload');
  await press(board, 'ArrowUp');
  assert.equal(await enter(board, 'hector.position()'), '✓ 3@4');
});

test(":reload starts a run's program over", async (context) => {
  const { page } = await play(context, 'keyboard.c().onPressDo { counter.count(counter.count() + 1) }');
  await press(page, 'c c');
  assert.equal(await enter(page, 'counter.count()'), '✓ 2');
  await send(page, ':reload');
  await press(page, 'c');
  assert.equal(await enter(page, 'counter.count()'), '✓ 1');
});

test('an endless entry at the terminal shows what it prints and is stopped, and a waiting one is told of', async (context) => {
  const { page, terminal } = await openLesson(context);
  terminal.type(`console.println("empieza") ${ENDLESS}`);
  await page.locator('#lines .output', { hasText: 'empieza' }).waitFor();
  await page.keyboard.type('pepita.volar(1)\n');
  await page.click('#stop');
  await expectTexts(page, '#lines .warning', ["It was waiting, and didn't run: pepita.volar(1)"]);
  await page.locator('#lines .failure').waitFor();
  await eventually(() => assert.match(terminal.text, /✗ Interrupted/));
  assert.equal(await enter(page, 'pepita.energia()'), '✓ 100');
});

test('a run that prints without end leaves the page able to stop it', async (context) => {
  const { page } = await openLesson(context);
  await send(page, '1000000.times { i => 1000000.times { j => console.println("vuelta " + j) } }');
  await page.locator('#lines .output', { hasText: 'vuelta' }).first().waitFor();
  await page.click('#stop');
  await page.locator('#lines .failure').waitFor();
  assert.ok((await page.textContent('#lines')).length <= 100_000);
});

test('a long stall in a handler does not end the run', async (context) => {
  const { page } = await play(context, `keyboard.e().onPressDo { ${ENDLESS} } keyboard.p().onPressDo { console.println("alive") }`);
  await press(page, 'e');
  await page.locator('#stop').waitFor();
  await sleep(2500);
  await page.click('#stop');
  await page.locator('#lines .failure').waitFor();
  await press(page, 'p');
  await printed(page, 'alive');
});

for (const command of ['-d', 'game']) {
  test(`under wlk ${command}, a mend is seen whole and a trace doesn't wrap`, async (context) => {
    const { page } = await visit(context, command);
    await page.setViewportSize({ width: 1280, height: 720 });
    await enter(page, ':trace roque.alimentar(alpiste) milena.movilizar(1)');
    const [rows, drawn] = await page.$eval('#lines .listing', (tree) => [
      tree.textContent.split('\n').length, tree.clientHeight / parseFloat(getComputedStyle(tree).lineHeight),
    ]);
    assert.equal(Math.round(drawn), rows);
    await enter(page, 'pepita.volr(3)');
    await photograph(page, `mend${command}`);
    await eventually(async () => {
      const [failure, lines] = [await page.locator('#lines .failure').boundingBox(), await page.locator('#lines').boundingBox()];
      assert.ok(failure.y >= lines.y && failure.y + failure.height <= lines.y + lines.height + 1);
      assert.ok(await page.$eval('#lines .detail', (detail) => detail.scrollWidth <= detail.clientWidth));
    });
    assert.match(await page.innerText('#lines .failure'), /volar/);
  });
}

test('long advice wraps in a narrow panel', async (context) => {
  const { page } = await openLesson(context, '--lang es');
  await enter(page, 'pepita.volar("3")');
  await photograph(page, 'advice');
  const cut = await page.$$eval('.detail > span', (rows) => rows.filter((row) => row.scrollWidth > row.clientWidth).map((row) => row.textContent));
  assert.deepEqual(cut.filter((row) => !/^\s*\d* │ (?!.*╰)/.test(row)), []);
  assert.ok(await page.$$eval('.detail > span', (rows) => rows.some((row) => row.clientHeight > 1.5 * rows[0].clientHeight)));
});
