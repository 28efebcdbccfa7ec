/** @file The playground as it first opens: the lesson, the prompt, the diagram and the two games. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { gzipSync } from 'node:zlib';

import { enter, eventually, photograph, send } from '../visit.js';
import { folder, newVisitor, open, openTab, repository } from './site.js';

test('the whole site is under 2.5 MB compressed', () => {
  const bytes = fs.readdirSync(folder).reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(folder, name))).length, 0);
  assert.ok(bytes > 100_000 && bytes < 2_500_000, `${bytes} bytes`);
});

test('it opens on a first message, in the language of the browser', async (t) => {
  const page = await open(t, '', { locale: 'es-AR' });
  assert.match(await page.textContent('#lines'), /probá con pepita\.energia\(\)/);
  assert.doesNotMatch(await page.content(), /{{/);
  await page.keyboard.type('pepita.volar(3)\npepita.energia()\n');
  await page.locator('#lines .answer', { hasText: '✓ 87' }).waitFor();
  await page.locator('#objects .card', { hasText: '87' }).waitFor();
  await send(page, ':undo');
  assert.equal(await enter(page, 'pepita.energia()'), '✓ 100');
  await send(page, ':trace roque.alimentar(alpiste)');
  await page.locator('#sequence svg', { hasText: 'energiaQueAporta' }).waitFor();
  await photograph(page, 'playground-classroom');
});

test('each step of the lesson gets the answer that the manual gives', async (t) => {
  const page = await open(t);
  const manual = fs.readFileSync(path.join(repository, 'docs/teaching.md'), 'utf8');
  let steps = 0;
  for (let part = 1; ; part++) {
    await page.locator('#part', { hasText: `${part}/` }).waitFor();
    await page.locator('#lines .entry').first().waitFor({ state: 'detached' });
    for (const step of await page.locator('#steps button').all()) {
      const entry = await step.textContent();
      await step.click();
      await eventually(async () => {
        const said = await page.locator('#lines .entry').last().evaluate((line) => [line.textContent, line.nextElementSibling.innerText]);
        assert.equal(said[0], entry);
        assert.ok(manual.includes(`wlk> ${entry}\n${said[1].split('\n')[0]}\n`), said.join('\n'));
      });
      steps++;
    }
    if (await page.isHidden('#next-part')) break;
    await page.click('#next-part');
  }
  assert.ok(steps >= 15, `${steps} steps`);
});

test('the farm and Jack are played with keys, on the world of the prompt', async (t) => {
  const page = await open(t);
  await page.click('#farm');
  await page.locator('#keys button', { hasText: /^M$/ }).waitFor();
  for (const key of ['m', 'r', 'c']) await page.keyboard.press(key);
  assert.match(await enter(page, 'hector.estado()'), /1 planta para vender/);
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowUp');
  assert.equal(await enter(page, 'hector.position()'), '✓ 3@4');
  await photograph(page, 'playground-farm');
  await page.click('#jack');
  await page.locator('#title', { hasText: /Jack/ }).waitFor();
  await page.keyboard.press('1');
  assert.equal(await enter(page, 'jack.dinero() < 500'), '✓ true');
});

test('the next step leaves a game for the diagram, and says that its world is fresh', async (t) => {
  const page = await open(t);
  await page.click('#farm');
  await page.locator('#keys button', { hasText: /^M$/ }).waitFor();
  await page.getByText('Each step starts on a fresh world').waitFor();
  await page.click('#next-part');
  await page.click('#steps button');
  await page.locator('#objects .card', { hasText: 'roque' }).waitFor();
});

test("the lesson's traces and their objects are whole in view at 1280 by 720", async (t) => {
  const page = await open(t, '', { locale: 'es-AR' });
  await page.click('#next-part');
  for (const [part, food] of [[3, 'alpiste'], [4, 'semilla']]) {
    await page.click('#next-part');
    for (const step of await page.locator('#steps button').all()) await step.click();
    await page.locator('#sequence svg', { hasText: food }).waitFor();
    await page.locator('#objects .card', { hasText: 'milena' }).waitFor();
    await eventually(async () => {
      assert.equal(await page.textContent('#unseen'), '');
      for (const id of ['#sequence', '#fit']) assert.ok(await page.locator(id).evaluate((it) => it.scrollWidth <= it.clientWidth), id);
    });
    await photograph(page, `playground-step-${part}`);
  }
});

test('a breakpoint hands the keyboard to the prompt, but not the key that is still held', async (t) => {
  const page = await open(t);
  await page.click('#farm');
  await page.locator('#keys button', { hasText: /^M$/ }).waitFor();
  await send(page, ':break hector.regar');
  await page.keyboard.press('Escape');
  await page.keyboard.press('m');
  await page.keyboard.down('r');
  await page.locator('#entry:focus').waitFor();
  await page.keyboard.down('r');
  await page.keyboard.up('r');
  for (let repeat = 0; repeat < 2; repeat++) await page.keyboard.down('1');
  await page.keyboard.up('1');
  assert.equal(await page.inputValue('#entry'), '11');
  await page.fill('#entry', '');
  await page.keyboard.type(':continue\n');
  await page.locator('#pause').waitFor();
  await page.locator('#keys button', { hasText: /^R$/ }).click();
  await page.locator('[data-state="debugging"]').waitFor();
  await page.locator('#entry:focus').waitFor();
});

test('a board has the keys even if its first scene is slow to come', async (t) => {
  const visitor = await newVisitor(t);
  await visitor.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    let queue = Promise.resolve();
    Object.defineProperty(Worker.prototype, 'onmessage', {
      set(listener) {
        set.call(this, (event) => (queue = queue.then(() => listener(event)).then(() => event.data.invited && pause())));
      },
    });
  });
  const page = await openTab(visitor);
  await page.locator('#lines pre').first().waitFor();
  await page.click('#farm');
  await page.locator('#keys button', { hasText: /^M$/ }).waitFor();
  await page.keyboard.press('ArrowUp');
  assert.equal(await enter(page, 'hector.position()'), '✓ 3@4');
});

test('an endless loop leaves the page alive, and Stop keeps the world', async (t) => {
  const page = await open(t);
  await enter(page, 'pepita.volar(3)');
  await send(page, '(10 ** 15).times { n => if (n == 1) console.println("under way") }');
  await page.locator('#lines .output', { hasText: 'under way' }).waitFor();
  await page.click('#theme');
  await page.click('#stop');
  await page.locator('#lines .failure', { hasText: 'Interrupted' }).waitFor();
  assert.equal(await enter(page, 'pepita.energia()'), '✓ 87');
  assert.equal(await enter(page, '(1..3000000).sum { n => 1 }'), '✓ 3000000');
});

test('the limits hold in a browser too', async (t) => {
  const page = await open(t);
  await enter(page, 'object o { method down(n) = if (n == 0) 0 else 1 + self.down(n - 1) }');
  assert.equal(await enter(page, 'o.down(40000)'), '✓ 40000');
  assert.match(await enter(page, 'o.down(-1)'), /StackOverflowException/);
  assert.equal(await enter(page, `${'object { method m() = '.repeat(99)}7${' }'.repeat(99)}`), '✓ an Object');
  assert.equal(await enter(page, `${'if (false) 1 else '.repeat(240)}7`), '✓ 7');
  assert.match(await enter(page, `1${'.abs()'.repeat(1500)}`), /SyntaxError.*250/);
  assert.match(await enter(page, 'const all = []; (10 ** 12).times { n => all.add([n, n, n, n]) }'), /OutOfMemory/);
  assert.ok(await page.isHidden('#notice'));
});

test('it fits a phone, in the dark', async (t) => {
  const page = await open(t, '', { viewport: { width: 390, height: 720 }, colorScheme: 'dark', hasTouch: true, isMobile: true });
  const isInView = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 720, selector);
  };
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
  const [next, lesson] = await Promise.all(['#next-part', '#lesson'].map((id) => page.locator(id).boundingBox()));
  assert.ok(next.y + next.height <= lesson.y + lesson.height);
  await page.tap('#steps button');
  await page.locator('#lines .answer', { hasText: '✓ 100' }).waitFor();
  await isInView('#entry');
  await photograph(page, 'playground-phone-lesson');
  await page.tap('#farm');
  await page.locator('#keys button', { hasText: /^M$/ }).tap();
  for (const selector of ['#board', '#keys button >> nth=-1', '#entry']) await isInView(selector);
  await photograph(page, 'playground-phone-farm');
  await page.tap('text=Write code');
  await page.tap('#test');
  await page.locator('#summary', { hasText: '2 passed' }).waitFor();
  for (const selector of ['#share', '#editor', '#summary']) await isInView(selector);
  await photograph(page, 'playground-phone-code');
});

test('the keyboard alone gets from the prompt to passing tests, and out of the editor', async (t) => {
  const page = await open(t);
  const goBackTo = async (selector) => {
    for (let presses = 0; !(await page.locator(selector).evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 60, `${selector} is never reached`);
      await page.keyboard.press('Shift+Tab');
    }
  };
  await goBackTo('#top a');
  await page.keyboard.press('Enter');
  await page.locator('.cm-content').waitFor();
  await goBackTo('.cm-content');
  await goBackTo('#test');
  await page.keyboard.press('Enter');
  await page.locator('#summary', { hasText: '2 passed' }).waitFor();
});
