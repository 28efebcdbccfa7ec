/** @file Gives a lesson on the diagram's page. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { assertLegible, card, expectTexts, openLesson } from './cards.js';
import { enter, eventually, photograph, send } from './visit.js';

test('the diagram follows the entries of both prompts, and marks what each changed', async (context) => {
  const { page, terminal } = await openLesson(context);
  await page.locator('#empty').waitFor();
  assert.equal(await enter(page, 'pepita.energia()'), '✓ 100');
  await expectTexts(page, '.card .title', ['pepita']);
  const place = await card(page, 'pepita').getAttribute('transform');

  terminal.type('roque.alimentar(alpiste)');
  await expectTexts(page, '.card .title', ['pepita', 'roque', 'alpiste']);
  await expectTexts(page, '.row.changed', ['energia = 120', 'cenas = 1']);
  await expectTexts(page, '.label', ['ave']);
  assert.match(await page.innerText('#lines'), /roque\.alimentar\(alpiste\)/);

  await enter(page, 'const mia = pepita');
  await expectTexts(page, '.label:has(.lock)', ['mia']);
  await expectTexts(page, '.card.changed .title', ['variables']);
  assert.equal(await card(page, 'pepita').getAttribute('transform'), place);

  await enter(page, 'mia.volar(5)');
  await expectTexts(page, '.row.changed', ['energia = 105']);
  await photograph(page, 'references');
  await card(page, 'roque').hover();
  await expectTexts(page, '.label.near', ['ave']);

  await send(page, ':undo');
  await expectTexts(page, '.row.changed', ['energia = 120']);
  await send(page, ':undo');
  await expectTexts(page, '.label', ['ave']);
});

test('a trace is drawn as a sequence diagram, in light and in dark', async (context) => {
  const { page } = await openLesson(context);
  await enter(page, 'milena.aves()');
  await send(page, ':trace roque.alimentar(alpiste)');
  await expectTexts(page, '.party', ['wlk>', 'roque', 'pepita', 'alpiste']);
  const steps = ['alimentar(alpiste)', 'comer(alpiste)', 'energiaQueAporta()', '20', 'energia: 100 → 120', 'cenas: 0 → 1'];
  assert.deepEqual((await page.locator('.step').allTextContents()).map((text) => text.trim()), steps);
  await expectTexts(page, '.card .title', ['milena', 'Set', 'pepita', 'pepon', 'roque', 'alpiste']);
  await assertLegible(page, '#objects');
  await assertLegible(page, '#sequence');
  await photograph(page, 'lesson');

  const ink = () => card(page, 'pepita').locator('.title').evaluate((title) => getComputedStyle(title).fill);
  assert.equal(await ink(), 'rgb(31, 38, 51)');
  await page.getByText('Light / dark').click();
  assert.equal(await ink(), 'rgb(231, 235, 243)');
  await send(page, ':trace milena.movilizar(6)');
  await page.locator('.step.raised').first().waitFor();
  await assertLegible(page, '#sequence');
  await photograph(page, 'exception');
});

test('cards are dragged, the view is zoomed, and a reload keeps the cards where they were left', async (context) => {
  const { page } = await openLesson(context, '--darkMode');
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
  await enter(page, 'roque');
  await card(page, 'pepita').waitFor();
  const box = async () => (await card(page, 'pepita').locator('.band').boundingBox()) ?? assert.fail('no card');
  const [start, arrow] = [await box(), await page.getAttribute('.arrow .stroke', 'd')];
  await page.mouse.move(start.x + 20, start.y + 15);
  await page.mouse.down();
  await page.mouse.move(start.x - 30, start.y + 215, { steps: 5 });
  await page.mouse.up();
  await enter(page, 'pepita.volar(1)');
  await expectTexts(page, '.row.changed', ['energia = 89']);
  const end = await box();
  assert.ok(Math.hypot(end.x - (start.x - 50), end.y - (start.y + 200)) < 3);
  assert.notEqual(await page.getAttribute('.arrow .stroke', 'd'), arrow);

  await page.mouse.wheel(0, -200);
  await eventually(async () => assert.ok((await box()).width > end.width * 1.2));
  const place = await card(page, 'pepita').getAttribute('transform');
  await page.reload();
  assert.equal(await card(page, 'pepita').getAttribute('transform'), place);
  await page.click('#tidy');
  await eventually(async () => assert.notEqual(await card(page, 'pepita').getAttribute('transform'), place));
});

for (const count of [5, 50]) {
  const shapes = {
    list: `const bandada = (1..${count}).map { n => new Golondrina(energia = n) }`,
    ring: `const primera = new Golondrina()
      primera.siguiente((2..${count}).fold(primera, { otra, n => new Golondrina(siguiente = otra) }))`,
    tangle: `const bandada = (1..${count}).map { n => new Golondrina(energia = n) }
      bandada.forEach { ave => ave.siguiente(bandada.get((ave.energia() * 7) % ${count})) }`,
  };
  for (const [shape, entry] of Object.entries(shapes)) {
    test(`no labels overlap in a ${shape} of ${count} objects`, async (context) => {
      const { page } = await openLesson(context);
      await enter(page, 'class Golondrina { var property energia = 100 var property siguiente = null }');
      assert.equal(await enter(page, entry), '✓');
      await eventually(async () => assert.equal(await card(page, 'Golondrina').count(), count));
      await assertLegible(page, '#objects');
      await photograph(page, `${shape}-${count}`);
    });
  }
}

test('a huge world gives a bounded picture that says what it left out', async (context) => {
  const { page } = await openLesson(context);
  await enter(page, 'const muchos = (1..100000).map { n => new Object() }');
  await expectTexts(page, '.note', ['99988 more objects are left out']);
  assert.equal(await page.locator('.card').count(), 14);
});

test('strings stay text, in the page and in the file that it saves', async (context) => {
  const { page } = await openLesson(context);
  await enter(page, 'var texto = "</text><script>a</script>&lt;"');
  await expectTexts(page, '.row', ['texto = "</text><script>a</script>&lt;"']);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  assert.match(fs.readFileSync(await download.path(), 'utf8'), /&lt;\/text&gt;&lt;script&gt;/);
});

test('the first change to a classroom object marks its field, and both pictures are saved with their marks', async (context) => {
  const { page } = await openLesson(context);
  await page.locator('#empty').waitFor();
  await send(page, ':trace pepita.volar(3)');
  await expectTexts(page, '.row.changed', ['energia = 87']);
  const saved = async (button) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
    return fs.readFileSync(await download.path(), 'utf8');
  };
  const objects = await saved('#download');
  assert.match(objects, /class="halo"[^>]* fill="#f3c999"/);
  assert.match(objects, /class="stripe"[^>]* fill="#ffeccc"/);
  assert.match(await saved('#download-sequence'), /^<svg[^]*volar\(3\)[^]*fill="#ffeccc"[^]*energia: 100 → 87/);
});

test('a small collection is written on its owner until it is shared', async (context) => {
  const { page } = await openLesson(context);
  await enter(page, 'object nido { const property huevos = [] const dias = #{[1, 2]} }');
  await expectTexts(page, '.row', ['huevos = []', 'dias = #{[1, 2]}']);
  await enter(page, 'nido.huevos().add(7)');
  await expectTexts(page, '.row.changed', ['huevos = [7]']);
  await enter(page, 'const mismos = nido.huevos()');
  await expectTexts(page, '.card .title', ['nido', 'List', 'variables']);
  await enter(page, 'mismos.clear() 9.times { n => mismos.add(if (n == 8) 0 else nido) }');
  await expectTexts(page, '.label', ['huevos', 'mismos', '0–6, 8']);
});

test('the diagram follows the debugger, a step at a time and backward', async (context) => {
  const { page } = await openLesson(context);
  await send(page, ':debug roque.alimentar(alpiste)');
  await expectTexts(page, '.row', ['cenas = 0', 'energia = 100']);
  await eventually(async () => {
    await send(page, ':step');
    await page.locator('.row.changed', { hasText: 'energia = 120' }).waitFor({ timeout: 2000 });
  });
  await photograph(page, 'debugger');
  await expectTexts(page, '.row', ['cenas = 0', 'energia = 120']);
  await send(page, ':back');
  await expectTexts(page, '.row.changed', ['energia = 100']);
});
