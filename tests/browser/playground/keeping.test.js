/** @file Work is never lost: reloads, tabs, links, zips, crashes and storage that fails. */

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { unzipSync } from 'fflate';

import { png } from '../media.js';
import { enter, eventually } from '../visit.js';
import { folderWith } from '../wlk.js';
import { address, code, drop, newVisitor, notice, open, openProject, openTab, typeAtEnd, zipOf } from './site.js';

const seeCode = (page, pattern) => eventually(async () => assert.match(await code(page), pattern));

async function share(page) {
  await page.click('#share');
  await page.locator('#sharing').waitFor();
  const link = await page.inputValue('#link');
  await page.keyboard.press('Escape');
  return link;
}

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download-project')]);
  return unzipSync(fs.readFileSync(await download.path()));
}

test('work survives a reload, and two tabs keep each other up to date', async (t) => {
  const page = await open(t, '#example=new');
  await typeAtEnd(page, '// first');
  await page.reload();
  await seeCode(page, /\/\/ first$/);
  const other = await openTab(page.context(), page.url());
  await typeAtEnd(other, ' second');
  await seeCode(page, /\/\/ first second$/);
  await typeAtEnd(page, ' third');
  await other.reload();
  await seeCode(other, /\/\/ first second third$/);

  const later = await openTab(page.context());
  await later.click('#open-menu');
  await later.click('#stored a');
  await seeCode(later, /third$/);
});

test('a version that a tab never heard of is set aside, not overwritten', async (t) => {
  const page = await openProject(t, { 'a.wlk': '// mine' });
  await page.evaluate(() => localStorage.setItem(Object.keys(localStorage).find((key) => key.endsWith('a.wlk')), '// theirs'));
  await typeAtEnd(page, '!');
  assert.match(await notice(page), /changed in two tabs/);
  const texts = Object.values(await downloaded(page)).map((bytes) => Buffer.from(bytes).toString());
  assert.deepEqual(texts.sort(), ['// mine!', '// theirs']);
});

test('files are added, renamed and deleted, and the download is a project that wlk tests', async (t) => {
  const page = await open(t, '#example=new');
  const answer = async (button, text) => {
    page.once('dialog', (dialog) => dialog.accept(text));
    await page.click(button);
  };
  await answer('#add-file', '../fuera');
  assert.match(await notice(page), /takes letters/);
  await answer('#add-file', 'EXAMPLE');
  await page.locator('#notice', { hasText: 'already exists' }).waitFor();
  await answer('#add-file', 'sobra');
  await page.locator('#notice').waitFor({ state: 'hidden' });
  await answer('#delete-file');
  await answer('#add-file', 'otro');
  await page.locator('.cm-content').fill('test "año" { assert.that(true) }');
  await answer('#rename-file', 'tests/ñandú.wtest');

  const files = await downloaded(page);
  assert.deepEqual(Object.keys(files).sort(), ['example.wlk', 'package.json', 'testExample.wtest', 'tests/ñandú.wtest']);
  const folder = folderWith(files);
  t.after(() => fs.rmSync(folder, { recursive: true }));
  assert.equal(JSON.parse(spawnSync(process.env.WLK, ['test', '--format', 'json'], { cwd: folder }).stdout).passed, 3);
});

test("a link opens a copy, and never replaces the visitor's own work", async (t) => {
  const page = await openProject(t, { 'a.wlk': '// shared' });
  const [link, own] = [await share(page), page.url()];
  await typeAtEnd(page, ' and changed');
  await page.goto(link);
  await seeCode(page, /^\/\/ shared$/);
  await typeAtEnd(page, ' by a friend');
  await page.goto(own);
  await seeCode(page, /^\/\/ shared and changed$/);
  await page.click('#open-menu');
  assert.deepEqual((await page.locator('#stored a').allTextContents()).sort(), ['tp', 'tp (shared copy)']);
});

test('links and stored projects of version 1 open, and later ones are refused', async (t) => {
  const sample = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, 'version-1.json'), 'utf8'));
  const page = await open(t, sample.link);
  assert.equal(await enter(page, 'pepita.año()'), '✓ 2026');
  await page.evaluate(async ({ localStorage: texts, indexedDB: media }) => {
    Object.assign(localStorage, texts, { 'wlk/projects/later': '{"version":2}' });
    const opening = Object.assign(indexedDB.open('wlk'), { onupgradeneeded: () => opening.result.createObjectStore('media') });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction('media', 'readwrite');
    Object.entries(media).forEach(([key, bytes]) => writing.objectStore('media').put(new Uint8Array(bytes), key));
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, sample);
  await page.goto(`${address}#project=sample`);
  await seeCode(page, /stored/);
  assert.deepEqual([...(await downloaded(page))['assets/a.png']], [1, 2, 3]);
  for (const later of ['#project=later', '#v=2&zip=x']) {
    await page.goto(address + later);
    assert.match(await notice(page), /newer playground/);
  }
});

test('a damaged or oversized link or zip says so, and what was open stays', async (t) => {
  const page = await openProject(t, { 'a.wlk': '// mine' });
  const [link, own] = [await share(page), page.url()];
  for (const [broken, message] of [
    [link.slice(0, -30), /damaged/],
    [link.replace('zip=', 'zip=%%'), /damaged/],
    [link + 'A'.repeat(500_000), /too long/],
    [`${address}#project=nobody`, /not in this browser/],
  ]) {
    await page.goto(broken);
    assert.match(await notice(page), message);
  }
  const huge = zipOf({ 'a.wlk': '', 'b.png': 'x' });
  huge.writeUInt32LE(3e9, huge.lastIndexOf('PK\x01\x02') + 24);
  for (const [name, bytes, message] of [
    ['tp.zip', zipOf({ 'a.wlk': 'x' }).subarray(0, 50), /damaged/],
    ['tp.zip', huge, /too big/],
    ['tp.zip', zipOf({ 'a.pdf': '' }), /no \.wlk/],
    ['tp.rar', 'x', /in a \.zip/],
  ]) {
    await drop(page, name, bytes);
    assert.match(await notice(page), message);
  }
  assert.deepEqual([await code(page), page.url()], ['// mine', own]);
});

test("a shared project's names, text and pictures stay data", async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const files = {
    [`${markup}.wtest`]: `test "${markup}" { assert.equals("${markup}", 1) }`,
    'a.svg': '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>',
    'b.png': png(1, 1, [0, 0, 0]),
    'main.wpgm': `object o { const property text = "${markup}"  method position() = game.origin()  method image() = "a.svg" }
      program p { game.title("${markup}") game.addVisual(o) console.println("${markup}") game.start() }`,
  };
  const page = await open(t, `#${new URLSearchParams({ v: 1, name: markup, zip: zipOf(files).toString('base64url') })}`);
  page.on('dialog', () => assert.fail('a script ran'));
  await page.click('#test');
  await page.locator('#outcomes', { hasText: markup }).waitFor();
  await page.click('#run');
  for (const selector of ['#project-name', '#files', '#title', '#lines', '#objects']) {
    await page.locator(selector, { hasText: '<img src=x' }).waitFor({ state: 'attached' });
  }
  await page.locator('#lines .warning', { hasText: 'a.svg' }).waitFor();
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

test('full or disabled storage is told, and the work can still be downloaded', async (t) => {
  const fill = () => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(key, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  const disable = () => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException('denied', 'SecurityError'); } });
    }
  };
  for (const [spoil, message] of [[fill, /storage is full/], [disable, /allows no storage/]]) {
    const visitor = await newVisitor(t);
    await visitor.addInitScript(spoil);
    const page = await openTab(visitor, '#example=new');
    await typeAtEnd(page, '// unsaved');
    assert.match(await notice(page), message);
    assert.match(Buffer.from((await downloaded(page))['example.wlk']).toString(), /\/\/ unsaved$/);
  }
});

test('when the workers crash, the text stays and the prompt comes back', async (t) => {
  const page = await open(t, '#example=new');
  await typeAtEnd(page, 'const kept = 7 ');
  for (const worker of page.workers()) await worker.evaluate(() => void setTimeout(() => { throw new Error('on purpose'); }));
  assert.match(await notice(page), /start again/);
  await eventually(async () => assert.equal(await enter(page, 'kept'), '✓ 7'));
  await seeCode(page, /const kept = 7 $/);
});
