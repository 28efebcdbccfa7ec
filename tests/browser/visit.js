/** @file Starts `wlk` and opens its page in Chromium, for the length of one test. */

import assert from 'node:assert/strict';
import path from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { PATIENCE_MS, onPath, start } from './wlk.js';

export { eventually } from './wlk.js';

/** @import { TestContext } from 'node:test' */
/** @import { Page } from 'playwright-core' */

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath('chromium'),
  // A name under `.test` stands for another site, which a test serves from this computer.
  args: ['--disable-gpu', '--disable-quic', '--autoplay-policy=document-user-activation-required', '--host-resolver-rules=MAP *.test 127.0.0.1'],
});
after(() => browser.close());

/**
 * A blank page, for the length of one test.
 * @param {TestContext} test
 */
export async function newPage(test) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ignoreHTTPSErrors: true });
  test.after(() => context.close());
  context.setDefaultTimeout(PATIENCE_MS);
  return context.newPage();
}

/**
 * Runs `wlk` in a temporary folder, and opens the address that it prints. Any error in the page fails the test.
 * @param {TestContext} test
 * @param {string} command
 * @param {{ files?: Record<string, string | Buffer>, typed?: string[], before?: () => void }} given Files, lines for
 *   its own prompt, and a script to run in the page before its own.
 */
export async function visit(test, command, { before, ...given } = {}) {
  const { terminal, folder, address } = await start(test, command, given);
  const page = await newPage(test);
  /** @type {string[]} */
  const problems = [];
  test.after(() => assert.deepEqual(problems, []));
  if (before) await page.addInitScript(before);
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
