/** @file Serves the built playground from a subfolder, as a static host would, and opens it in Chromium. */

import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { after } from 'node:test';
import { zipSync } from 'fflate';

import { browser } from '../visit.js';
import { PATIENCE_MS } from '../wlk.js';

export const repository = path.join(import.meta.dirname, '../../..');
export const folder = process.env.PLAYGROUND ?? path.join(repository, 'target/playground');
/** Files that a test puts on the site beside the playground's own. */
export const published = new Map();

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const server = http.createServer((request, response) => {
  const name = new URL(request.url, 'http://host').pathname.match(/^\/curso\/wlk\/([\w.-]*)$/)?.[1].replace(/^$/, 'index.html');
  const isThere = name && fs.existsSync(path.join(folder, name));
  const body = published.get(name) ?? (isThere ? fs.readFileSync(path.join(folder, name)) : null);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[path.extname(name ?? '')] ?? 'application/octet-stream' });
  response.end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close());

export const address = `http://127.0.0.1:${server.address().port}/curso/wlk/`;

/** A browser of its own for one test. An error in a page, or a request to anywhere else, fails it. */
export async function newVisitor(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, locale: 'en-GB', ...options });
  const problems = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('console', (message) => message.text().includes('Content Security Policy') && problems.push(message.text()));
  context.on('request', (request) => request.url().startsWith(address) || /^(blob|data):/.test(request.url()) || problems.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return context;
}

export async function openTab(context, ending = '') {
  const page = await context.newPage();
  await page.goto(ending.startsWith('http') ? ending : address + ending);
  return page;
}

/** The playground, once its prompt is waiting. */
export async function open(test, ending = '', options = {}) {
  const page = await openTab(await newVisitor(test, options), ending);
  await page.locator('#lines pre').first().waitFor({ state: 'attached' });
  return page;
}

export function zipOf(files) {
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents)]))));
}

/** Drops a file on the page, as a hand would. */
export async function drop(page, name, bytes, type = '') {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, letters, fileType]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(letters), (it) => it.charCodeAt(0))], fileName, { type: fileType }));
      return transfer;
    },
    [name, Buffer.from(bytes).toString('base64'), type],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** The playground with a project of these files open. */
export async function openProject(test, files, options = {}) {
  const page = await open(test, '', options);
  await drop(page, 'tp.zip', zipOf(files));
  await page.waitForURL(/#project=/);
  await page.locator('.cm-content').waitFor();
  return page;
}

export async function code(page) {
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

export async function typeAtEnd(page, text) {
  await page.focus('.cm-content');
  await page.keyboard.press('Control+End');
  await page.keyboard.type(text);
}

export async function notice(page) {
  await page.locator('#notice').waitFor();
  const text = await page.textContent('#notice-text');
  await page.click('#close-notice');
  return text;
}
