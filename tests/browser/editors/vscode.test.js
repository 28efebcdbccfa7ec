/** @file The packed extension, installed in real VS Code (code-server) and used as a student would. */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, afterEach } from 'node:test';

import { browser, photograph } from '../visit.js';
import { PATIENCE_MS, eventually, folderWith } from '../wlk.js';
import { FILES } from './project.js';

const settings = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'wlk.language': 'en',
};
const official = { name: 'wollok-lsp-ide', publisher: 'uqbar', version: '0.0.0', engines: { vscode: '*' } };
const home = folderWith({
  ...Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`mi tp/${name}`, text])),
  'data/User/settings.json': JSON.stringify(settings),
  'extensions/uqbar.wollok-lsp-ide-0.0.0/package.json': JSON.stringify(official),
});
const places = ['--user-data-dir', `${home}/data`, '--extensions-dir', `${home}/extensions`, '--config', `${home}/config.yaml`];
// With no gallery and no checks, it asks no other host for anything.
const env = { ...process.env, EXTENSIONS_GALLERY: '{}' };
const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust', '--disable-getting-started-override'];
execFileSync('code-server', [...places, '--install-extension', process.env.VSIX], { env });
const server = spawn('code-server', [...places, ...quiet, '--auth', 'none', '--bind-addr', '127.0.0.1:0'], { env, detached: true });
after(async () => {
  process.kill(-server.pid, 'SIGKILL');
  await once(server, 'exit');
  fs.rmSync(home, { recursive: true, maxRetries: 5 });
});

let said = '';
server.stdout.on('data', (text) => (said += text));
const address = await eventually(() => said.match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(2 * PATIENCE_MS);
await page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());
await page.goto(`${address}?folder=${encodeURIComponent(path.join(home, 'mi tp'))}`);
afterEach((t) => photograph(page, `vscode-${t.name.split(' ').slice(0, 3).join('-')}`));

const editor = page.locator('.editor-group-container').first();
const line = (text) => editor.locator('.view-line', { hasText: new RegExp(text.replaceAll(' ', '\\s')) });
const button = (name, index) => editor.locator('.codelens-decoration a', { hasText: name }).nth(index);
const served = page.frameLocator('iframe.webview').frameLocator('#active-frame').frameLocator('iframe');

async function command(name) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${name}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: name }).first().click();
}

async function openFile(name) {
  await page.locator('.activitybar [aria-label^="Explorer"]').first().evaluate((icon) => icon.closest('li').matches('.checked') || icon.click());
  await page.locator('.explorer-folders-view').getByText(name, { exact: true }).dblclick();
  await editor.locator('.tab.active', { hasText: name }).waitFor();
}

test('it warns that the official extension is on too', async () => {
  await page.locator('.notification-toast', { hasText: 'The official Wollok extension is also on' }).waitFor();
  await command('Notifications: Clear All Notifications');
});

test('a problem appears, and its fix is applied', async () => {
  await openFile('roque.wlk');
  await editor.locator('.squiggly-error').waitFor();
  await line('pepitta').getByText('pepitta').click();
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget .monaco-list-row', { hasText: /mean.*pepita/ }).waitFor();
  await photograph(page, 'vscode-fix');
  await page.keyboard.press('Enter');
  await line('= pepita$').waitFor();
  await editor.locator('.squiggly-error').waitFor({ state: 'detached' });
});

test('a message completes for the object that arrives', async () => {
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('method entrenar() { self.ave().vol', { delay: 40 });
  await page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'volar' }).waitFor();
  await photograph(page, 'vscode-completion');
  await page.keyboard.press('Tab');
  await page.keyboard.type('5');
  await line('self.ave\\(\\).volar\\(5\\)').waitFor();
});

test('a test runs from its button, and shows both values', async () => {
  await openFile('aves.wtest');
  await button('Run', 1).click();
  await editor.locator('.codicon-testing-failed-icon').first().waitFor();
  await page.getByText(/87.*96/).first().waitFor();
  assert.match(fs.readFileSync(path.join(home, 'mi tp/roque.wlk'), 'utf8'), /volar\(5\)/);
});

test('coverage is shown for all the tests', async () => {
  await command('Test: Run All Tests with Coverage');
  await page.locator('.sidebar .monaco-list-row', { hasText: /aves\.wlk.*%/ }).waitFor();
  await page.locator('.sidebar .monaco-list-row[aria-label*="empieza (Passed)"]').waitFor({ state: 'attached' });
});

test('the debugger stops at a breakpoint, and steps back', async () => {
  await command('Test: Clear Coverage');
  await openFile('aves.wlk');
  await line('energia -= gasto').click();
  await page.keyboard.press('F9');
  await openFile('aves.wtest');
  await button('Debug', 1).click();
  const [frame, variable] = ['.debug-call-stack', '.debug-variables'].map((view) => page.locator(`${view} .monaco-list-row`));
  await frame.filter({ hasText: /volar.*aves\.wlk\s*6:/ }).waitFor();
  await variable.filter({ hasText: /gasto\W*4/ }).waitFor();
  await page.locator('.debug-toolbar [aria-label^="Step Back"]').click();
  await frame.filter({ hasText: /volar.*aves\.wlk\s*5:/ }).waitFor();
  await photograph(page, 'vscode-debugger');
  await page.locator('.debug-toolbar [aria-label^="Stop"]').click();
  await page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
});

test('the prompt opens with its diagram', async () => {
  await openFile('aves.wlk');
  await editor.locator('.editor-actions [aria-label^="Open the prompt"]').click();
  await served.locator('#objects .card', { hasText: '100' }).waitFor();
  await page.locator('.terminal-wrapper.active .xterm').click();
  await page.keyboard.type('pepita.volar(9)\n');
  await served.locator('#objects .card', { hasText: '90' }).waitFor();
  await photograph(page, 'vscode-prompt');
  await page.keyboard.type(':quit\n');
  await page.locator('iframe.webview').waitFor({ state: 'detached' });
});

test('a game plays beside its code', async () => {
  await openFile('main.wpgm');
  await button('Run', 0).click();
  await served.locator('#title', { hasText: 'Mi juego' }).waitFor();
  await served.locator('#board').click();
  await page.keyboard.press('a');
  await served.locator('#lines', { hasText: 'tecla apretada' }).waitFor();
});
