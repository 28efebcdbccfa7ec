/** @file Writing a project in the playground, and running it. */

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { png, wav } from '../media.js';
import { enter, eventually, photograph, send } from '../visit.js';
import { address, code, drop, newVisitor, notice, open, openProject, openTab, published, repository, typeAtEnd, zipOf } from './site.js';

const BIRDS = 'object pepita {\n  var property energia = 100 // ñ🐦\n  method volar(km) { energia -= km }\n}\n';
const TESTS = 'import aves.*\n// ñ🐦\ntest "vuela" {\n  pepita.volar(3)\n  assert.equals(87, pepita.energia())\n}\n';

const GAME = {
  'juego/package.json': '{"resourceFolder": "media"}',
  'juego/media/Héroe.png': png(50, 50, [255, 0, 0]),
  'juego/media/salto.wav': wav(0.1),
  'juego/src/main.wpgm': `object heroe { var property position = game.origin()  method image() = "héroe.png" }
    program jugar {
      game.title("Saltos") game.width(2) game.height(1) game.addVisual(heroe)
      keyboard.right().onPressDo { heroe.position(game.at(1, 0)) game.sound("salto.wav").play() }
      game.start()
    }`,
};

/** Waits until the middle of one of the board's two cells is red. */
async function seeHeroAt(page, cell) {
  const colour = (canvas, x) => [...canvas.getContext('2d').getImageData((canvas.width * (2 * x + 1)) / 4, canvas.height / 2, 1, 1).data];
  await eventually(async () => assert.deepEqual(await page.locator('#board').evaluate(colour, cell), [255, 0, 0, 255]));
}

test('a problem shows as it is typed, and its fix mends it', async (t) => {
  const page = await openProject(t, { 'aves.wlk': BIRDS });
  await typeAtEnd(page, 'const ave = pepitta ');
  await page.locator('.cm-lintRange-error', { hasText: /^pepitta$/ }).waitFor();
  await page.click('#problems');
  await photograph(page, 'playground-problem');
  await page.locator('.cm-panel .cm-diagnosticAction', { hasText: 'pepita' }).first().click();
  await page.locator('.cm-lintRange-error').waitFor({ state: 'detached' });
  assert.equal(await code(page), `${BIRDS}const ave = pepita `);
});

test('a name completes with its import, a message with its parameters, and the file is formatted', async (t) => {
  const page = await openProject(t, { 'a.wlk': '', 'aves.wlk': BIRDS });
  await typeAtEnd(page, 'const   x={pepi');
  await page.locator('.cm-tooltip-autocomplete li', { hasText: 'pepita' }).click();
  await page.keyboard.type('.vol');
  await page.locator('.cm-tooltip-autocomplete li', { hasText: 'volar(km)' }).click();
  await page.keyboard.type('3');
  await page.click('#format');
  await eventually(async () => assert.match(await code(page), /^import aves\.\S+\n+const x = { pepita\.volar\(3\) }\n$/));
});

test('an import completes past a dash, and then with what the file defines', async (t) => {
  const page = await openProject(t, { 'a.wlk': '', 'mis-aves.wlk': BIRDS });
  await typeAtEnd(page, 'import mis-a');
  await page.locator('.cm-tooltip-autocomplete li', { hasText: /^mis-aves/ }).first().click();
  await eventually(async () => assert.match(await code(page), /^import mis-aves(\.\*)?$/));
  await page.locator('.cm-content').fill('import mis-aves');
  await typeAtEnd(page, '.pe');
  await page.locator('.cm-tooltip-autocomplete li', { hasText: /^pepita/ }).click();
  await eventually(async () => assert.equal(await code(page), 'import mis-aves.pepita'));
});

test('a failed test leads to its line, and the prompt sees the mended file', async (t) => {
  const page = await openProject(t, { 'aves.wlk': BIRDS, 'aves.wtest': TESTS });
  await page.click('#test');
  await page.locator('#outcomes button', { hasText: 'aves.wtest:5' }).click();
  assert.match(await page.textContent('#outcomes'), /87[^]*97/);
  await page.locator('.cm-lintRange-error', { hasText: 'equals' }).waitFor();
  await photograph(page, 'playground-tests');
  await page.click('#files >> text=aves.wlk');
  await page.locator('.cm-content').fill(BIRDS.replace('-= km', '-= 10 + km'));
  await page.click('#test');
  await page.locator('#summary', { hasText: /^1 passed$/ }).waitFor();
  await page.click('#open-prompt');
  await page.keyboard.type('pepita.volar(3)\npepita.energia()\n');
  await page.locator('#lines .answer', { hasText: '✓ 87' }).waitFor();
});

test('after an edit, the prompt says once that it has old code, and the results that they are old', async (t) => {
  const page = await openProject(t, { 'aves.wlk': BIRDS, 'aves.wtest': TESTS });
  const warnings = page.locator('#lines .warning', { hasText: ':reload reads them' });
  await page.click('#test');
  await page.locator('#summary').waitFor();
  assert.ok(await page.isHidden('#outdated'));
  await page.locator('.cm-content').fill(BIRDS.replace('100', '205'));
  await page.locator('#outdated').waitFor();
  for (let times = 0; times < 2; times++) assert.equal(await enter(page, 'pepita.energia()'), '✓ 100');
  await warnings.waitFor();
  await photograph(page, 'playground-outdated');
  await page.locator('.cm-content').fill(BIRDS.replace('100', '90'));
  await eventually(async () => assert.match(await page.evaluate(() => Object.values(localStorage).join()), /= 90/));
  await send(page, ':reload');
  await send(page, 'pepita.energia()');
  await page.locator('#lines .answer', { hasText: '✓ 90' }).waitFor();
  assert.equal(await warnings.count(), 1);
  await page.click('#test');
  await page.locator('#summary', { hasText: /^1 passed$/ }).waitFor();
  assert.ok(await page.isHidden('#outdated'));
});

test("on a phone a failure's message wraps, and the tabs unfold to show every file", async (t) => {
  const others = Object.fromEntries([...'bcdefg'].map((letter) => [`${letter}-personaje.wlk`, '']));
  const page = await openProject(t, { 'aves.wlk': BIRDS, 'aves.wtest': TESTS, ...others }, { viewport: { width: 390, height: 720 }, locale: 'es-AR' });
  const overflows = (selector) => page.locator(selector).evaluate((it) => it.scrollWidth > it.clientWidth);
  await page.click('#test');
  assert.ok(!(await overflows('#outcomes pre > span:has-text("se esperaba")')));
  assert.ok(await overflows('#files'));
  await page.getByRole('button', { name: '8 archivos' }).click();
  assert.ok(!(await overflows('#files')));
  await photograph(page, 'playground-phone-files');
  await page.click('#files >> text=g-personaje.wlk');
  assert.ok(await overflows('#files'));
});

test('an endless test can be stopped', async (t) => {
  const page = await openProject(t, { 'a.wtest': 'test "never" { (10 ** 15).times { n => n } }' });
  await page.click('#test');
  await page.click('#stop-tests');
  await page.locator('#summary', { hasText: 'stopped' }).waitFor();
});

test("the language's scripts give the same results as in the binary", async (t) => {
  const scripts = path.join(repository, 'tests/scripts');
  const { passed, failed, errored } = JSON.parse(spawnSync(process.env.WLK, ['test', '-p', scripts, '--format', 'json']).stdout);
  assert.ok(passed > 500 && failed + errored === 0);
  const page = await open(t);
  await page.setInputFiles('#folder-input', scripts);
  await page.click('#test');
  await page.locator('#summary').waitFor();
  assert.equal(await page.textContent('#summary'), `${passed} passed`, await page.textContent('#outcomes li'));
});

test('every exercise and demo of the menu opens and passes', async (t) => {
  const page = await open(t);
  const demos = fs.readdirSync(path.join(repository, 'examples/demos')).map((name) => path.basename(name, '.wlk'));
  for (const name of ['pepita', 'hector', 'jack', ...demos]) {
    await page.click('#open-menu');
    await page.locator('#menu').getByRole('link', { name, exact: true }).click();
    await page.locator('#project-name', { hasText: name }).waitFor();
    await page.locator('#results').waitFor({ state: 'hidden' });
    await page.click('#test');
    await page.locator('#summary:visible', { hasText: /^\d+ passed$/ }).waitFor();
  }
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
  await page.click('#run');
  await page.locator('#lines .answer').nth(3).waitFor();
});

test('a dropped game plays with its pictures, also after a reload, and takes a new picture', async (t) => {
  const page = await openProject(t, GAME);
  await page.click('#run');
  await seeHeroAt(page, 0);
  await page.keyboard.press('ArrowRight');
  await seeHeroAt(page, 1);
  assert.equal(await enter(page, 'heroe.position()'), '✓ 1@0');
  assert.equal(await page.locator('#lines .warning, #lines .failure').count(), 0);
  await page.click('#open-prompt');
  await page.locator('#diagram-view').waitFor();
  await drop(page, 'otro.png', png(1, 1, [0, 0, 0]), 'image/png');
  assert.equal(await notice(page), 'Added: media/otro.png');
  await page.reload();
  await page.click('#run');
  await seeHeroAt(page, 0);
});

test('?play= shows only the game, and only one on the same site', async (t) => {
  published.set('juego.zip', zipOf(GAME));
  const visitor = await newVisitor(t);
  const page = await openTab(visitor, '?play=juego.zip');
  await seeHeroAt(page, 0);
  await page.keyboard.press('ArrowRight');
  await seeHeroAt(page, 1);
  assert.equal(await page.title(), 'Saltos');
  for (const selector of ['#top', '#side', '#console']) assert.ok(await page.isHidden(selector), selector);
  await photograph(page, 'playground-game');
  assert.match(await notice(await openTab(visitor, '?play=otro.zip')), /otro\.zip is not on this site/);
  const elsewhere = address.replace('127.0.0.1', 'localhost');
  assert.match(await notice(await openTab(visitor, `?play=${elsewhere}juego.zip`)), /this same site/);
});

test('&program= chooses among the programs of a published game', async (t) => {
  const program = (title) => `program p { game.title("${title}") game.start() }`;
  published.set('varios.zip', zipOf({ 'tp/a/hondo.wpgm': program('hondo'), 'tp/uno.wpgm': program('uno'), 'tp/dos.wpgm': program('dos') }));
  const visitor = await newVisitor(t);
  for (const [ending, title] of [['', 'dos'], ['&program=uno.wpgm', 'uno'], ['&program=a/hondo.wpgm', 'hondo']]) {
    const page = await openTab(visitor, `?play=varios.zip${ending}`);
    await eventually(async () => assert.equal(await page.title(), title));
  }
  assert.match(await notice(await openTab(visitor, '?play=varios.zip&program=x')), /has no x.*a\/hondo\.wpgm, dos\.wpgm, uno\.wpgm/);
});
