/** @file Starts `wlk` and opens its page in Chromium, for the length of one test. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

/** @import { TestContext } from 'node:test' */
/** @import { Page } from 'playwright-core' */

/** Only a failing test waits this long. */
const PATIENCE_MS = 60_000;

const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file)),
  args: ['--disable-gpu', '--disable-quic', '--autoplay-policy=document-user-activation-required'],
});
after(() => browser.close());

/**
 * Runs `wlk` in a temporary folder, and opens the address that it prints. Any error in the page fails the test.
 * @param {TestContext} test
 * @param {string} command
 * @param {{ files?: Record<string, string | Buffer>, typed?: string[], before?: () => void }} given Files, lines for
 *   its own prompt, and a script to run in the page before its own.
 */
export async function visit(test, command, { files = {}, typed = [], before } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wlk-'));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  const env = { ...process.env, WLK_LANG: 'en', BROWSER: 'none' };
  const child = spawn(process.env.WLK ?? 'wlk', [...command.split(' '), '--port', '0'], { cwd: folder, env });
  const exit = once(child, 'close');
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  /** @type {string[]} */
  const problems = [];
  test.after(async () => {
    await context.close();
    child.kill('SIGKILL');
    await exit;
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(problems, []);
  });

  const terminal = { text: '', exit, type: (/** @type {string} */ line) => child.stdin.write(`${line}\n`) };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (terminal.text += text));
  typed.forEach(terminal.type);
  await eventually(() => assert.match(terminal.text, /http:\S+\s/));
  const address = new URL(terminal.text.match(/http:\S+/)?.[0] ?? '');

  const page = await context.newPage();
  if (before) await page.addInitScript(before);
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && problems.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin === address.origin || problems.push(request.url()));
  /** @type {string[]} */
  const received = [];
  const connected = page.waitForEvent('websocket').then((socket) => socket.waitForEvent('framereceived'));
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(String(payload))));
  await Promise.all([page.goto(address.href), connected]);
  return { page, terminal, received, folder };
}

/**
 * Tries a check until it stops throwing.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

/**
 * Types an entry at the page's prompt, and answers the first line of its result.
 * @param {Page} page
 * @param {string} entry
 */
export async function enter(page, entry) {
  const results = page.locator('#lines .answer, #lines .failure');
  const before = await results.count();
  await send(page, entry);
  return (await results.nth(before).textContent())?.split(/\n| {2}/)[0];
}

/**
 * Types an entry or a command, and waits only until it has been taken.
 * @param {Page} page
 * @param {string} entry
 */
export async function send(page, entry) {
  const entries = page.locator('#lines .entry');
  const before = await entries.count();
  await page.fill('#entry', entry);
  await page.press('#entry', 'Enter');
  await entries.nth(before).waitFor();
}

/**
 * Keeps a picture of the page in the folder that `SCREENSHOTS` names, if it names one.
 * @param {Page} page
 * @param {string} name
 */
export async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
}
