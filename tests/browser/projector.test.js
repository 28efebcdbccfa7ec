/** @file Shows a project with too many objects for one screen, as a teacher would on a projector. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertLegible, card, expectTexts } from './cards.js';
import { enter, eventually, photograph, send, visit } from './visit.js';

const COUNTRIES = ['argentina', 'bolivia', 'brasil', 'chile', 'ecuador', 'paraguay', 'peru', 'uruguay'];
const PROJECT = `
class Deposito { var property capacidad = 100 const paquetes = [] }
class Camion { var property combustible = 50 const property destino }
${COUNTRIES.map((name, at) => `object ${name} {
  var property habitantes = ${at + 1}
  const property deposito = new Deposito()
  const property flota = [new Camion(destino = ${COUNTRIES.at(at - 1)}), new Camion(destino = self)]
}`).join('\n')}`;

async function open(context) {
  const visited = await visit(context, 'repl correo.wlk', { files: { 'correo.wlk': PROJECT } });
  await visited.page.setViewportSize({ width: 1280, height: 720 });
  await eventually(async () => assert.equal(await visited.page.locator('.card').count(), 40));
  return visited;
}

/** The size of a field's text, in the screen's pixels. */
const textSize = (page) => page.$eval('.row text', (text) => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize));
const places = (page) => page.$$eval('.card', (all) => all.map((it) => `${it.querySelector('.title').textContent} ${it.getAttribute('transform')}`).sort());
const width = async (page, selector) => (await page.locator(selector).boundingBox()).width;

async function isInView(page, part) {
  const [box, frame] = [await part.boundingBox(), await page.locator('#objects').boundingBox()];
  return box.x >= frame.x && box.y >= frame.y && box.x + box.width <= frame.x + frame.width && box.y + box.height <= frame.y + frame.height;
}

async function countryOutOfView(page) {
  for (const name of COUNTRIES) if (!(await isInView(page, card(page, name)))) return name;
  assert.fail('every country is in view');
}

test('a large project opens readable, says what is out of view, and shows all when asked', async (context) => {
  const { page } = await open(context);
  await page.getByText(/Show all \(\d+ more\)/).waitFor();
  assert.ok((await textSize(page)) >= 12);
  await assertLegible(page, '#objects');
  await photograph(page, 'projector');
  await page.click('#fit');
  assert.equal(await page.innerText('#fit'), 'Show all');
  assert.ok((await textSize(page)) < 12);
});

test('the zoom outlives a new card, and a change out of view is brought in', async (context) => {
  const { page } = await open(context);
  await page.click('#closer');
  await page.click('#closer');
  const [size, far] = [await textSize(page), await countryOutOfView(page)];
  await enter(page, `${far}.habitantes(99)`);
  await expectTexts(page, '.row.changed', ['habitantes = 99']);
  assert.ok(await isInView(page, card(page, far)));
  await enter(page, 'object nuevo {}');
  await card(page, 'nuevo').waitFor();
  assert.ok(await isInView(page, card(page, 'nuevo')));
  assert.ok(Math.abs((await textSize(page)) - size) < 0.01);

  await enter(page, `[${COUNTRIES}].forEach { pais => pais.habitantes(0) }`);
  await expectTexts(page, '.card.changed .title', COUNTRIES);
  const view = await page.getAttribute('#objects svg', 'viewBox');
  await page.getByText(/\d changed out of view/).click();
  assert.notEqual(await page.getAttribute('#objects svg', 'viewBox'), view);
});

test('a card is focused on or hidden, and the others come back to their places', async (context) => {
  const { page } = await open(context);
  const [before, far] = [await places(page), await countryOutOfView(page)];
  await page.selectOption('#find', { label: 'Camion (chile › flota › 1)' });
  await page.selectOption('#find', { label: far });
  assert.ok(await isInView(page, card(page, far)));
  await page.click('#focus');
  await expectTexts(page, '.card .title', [far, 'Deposito', 'List', 'Camion', 'Camion', 'Camion']);
  assert.ok((await textSize(page)) >= 13);
  const other = COUNTRIES.at(COUNTRIES.indexOf(far) - 1);
  await page.getByText(`destino = ${other}`).waitFor();
  await enter(page, `${other}.habitantes(0)`);
  await page.getByText('Bring back 34 hidden (1 changed)').waitFor();
  await card(page, far).click();
  await photograph(page, 'focus');
  await page.click('#reveal');
  await eventually(async () => assert.deepEqual(await places(page), before));

  await page.selectOption('#find', { label: 'peru' });
  await page.click('#hide');
  await page.getByText('Bring back 5 hidden').waitFor();
  assert.equal(await card(page, 'peru').count(), 0);
  await page.click('#reveal');
  await eventually(async () => assert.deepEqual(await places(page), before));
});

test('the side panel is resized and folded, and its prompt still answers', async (context) => {
  const { page } = await open(context);
  const { x } = await page.locator('#divider').boundingBox();
  await page.mouse.move(x + 4, 300);
  await page.mouse.down();
  await page.mouse.move(680, 300, { steps: 3 });
  await page.mouse.up();
  assert.equal(await width(page, '#panel'), 600);
  await page.click('#fold');
  assert.equal(await width(page, '#objects'), 1280);
  await page.keyboard.type('peru.habitantes()\n');
  await expectTexts(page, '#lines .answer', ['✓ 7']);
  await page.reload();
  await page.locator('.folded').waitFor();
  await page.click('#fold');
  assert.equal(await width(page, '#panel'), 600);
});

test('after a reload only the new object is marked, and no card has moved', async (context) => {
  const { page, folder, terminal } = await open(context);
  const before = await places(page);
  fs.writeFileSync(path.join(folder, 'correo.wlk'), `object aduana { const sellos = [] }\n${PROJECT}`);
  await send(page, ':reload');
  await expectTexts(page, '.card.changed .title', ['aduana']);
  assert.deepEqual((await places(page)).filter((place) => !place.startsWith('aduana')), before);

  await enter(page, 'peru.deposito().capacidad(101)');
  terminal.type(':reload');
  await expectTexts(page, '.row.changed', ['capacidad = 100']);
  await expectTexts(page, '.card.changed .title', ['Deposito']);
  await expectTexts(page, '#lines .output', ['The world starts afresh.', 'The world starts afresh.']);
});
