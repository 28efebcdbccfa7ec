/** @file Real VS Code (code-server) with the packed extension, open in Chromium for the length of one file of tests. */

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { after } from 'node:test';

import { browser } from '../visit.js';
import { PATIENCE_MS, eventually, folderWith } from '../wlk.js';
import { FILES } from './project.js';

const ATTEMPTS = 8;

const settings = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'editor.minimap.enabled': false,
  // Otherwise a terminal's text is only drawn.
  'terminal.integrated.gpuAcceleration': 'off',
  'files.autoSave': 'off',
  'wlk.language': 'en',
};
const official = { name: 'wollok-lsp-ide', publisher: 'uqbar', version: '0.0.0', engines: { vscode: '*' } };
export const home = folderWith({
  ...Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`mi tp/${name}`, text])),
  'suelto/cuentas.wlk': '1 + 1 // => 2\n2 * 3 // => 5\nconsole.println("son " + 7 * 6)\n',
  'nuevo/notas.txt': '',
  'data/User/settings.json': JSON.stringify(settings),
  'extensions/uqbar.wollok-lsp-ide-0.0.0/package.json': JSON.stringify(official),
});
const places = ['--user-data-dir', `${home}/data`, '--extensions-dir', `${home}/extensions`, '--config', `${home}/config.yaml`];
// With no gallery and no checks, it asks no other host for anything.
const env = { ...process.env, EXTENSIONS_GALLERY: '{}' };
const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust', '--disable-getting-started-override'];
execFileSync('code-server', [...places, '--install-extension', process.env.VSIX], { env });
const server = spawn('code-server', [...places, ...quiet, '--auth', 'none', '--bind-addr', '127.0.0.1:0'], {
  env,
  detached: true,
  stdio: ['ignore', 'pipe', 'ignore'],
});
after(async () => {
  process.kill(-server.pid, 'SIGKILL');
  await once(server, 'exit');
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
});

let said = '';
server.stdout.on('data', (text) => (said += text));
const address = await eventually(() => said.match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
export const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(2 * PATIENCE_MS);
await page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());

export const editor = page.locator('.editor-group-container').first();
export const line = (text) => editor.locator('.view-line', { hasText: new RegExp(text.replaceAll(' ', '\\s')) });
export const button = (name, index) => editor.locator('.codelens-decoration a', { hasText: name }).nth(index);
export const terminal = page.locator('.terminal-wrapper.active .xterm');
export const served = page.frameLocator('iframe.webview').frameLocator('#active-frame').frameLocator('iframe');

/**
 * Does something until its outcome shows. While it is busy, VS Code drops a key or closes a menu now and then.
 * Doing it twice must do no harm.
 */
export async function insist(action, outcome, timeout = PATIENCE_MS / 4) {
  for (let left = ATTEMPTS - 1; ; left--) {
    await action();
    try {
      return await outcome.first().waitFor({ timeout });
    } catch (error) {
      if (left === 0) throw error;
    }
  }
}

/** Opens a window, on a folder or on a file alone. */
export async function openWindow({ folder, file }) {
  const payload = file && JSON.stringify([['openFile', `vscode-remote://${new URL(address).host}${path.join(home, file)}`]]);
  await page.goto(`${address}?${new URLSearchParams(folder ? { folder: path.join(home, folder) } : { ew: 'true', payload })}`);
  await page.locator(folder ? '.explorer-folders-view' : '.monaco-editor .view-line').first().waitFor({ timeout: 5 * PATIENCE_MS });
}

export const extensionIsOn = () => page.locator('.activitybar [aria-label^="Testing"]').first().waitFor({ timeout: 5 * PATIENCE_MS });

export async function command(name) {
  const row = page.locator('.quick-input-list .monaco-list-row.focused', { hasText: name });
  await insist(async () => {
    await page.keyboard.press('Escape');
    await page.locator('.command-center-center').click();
    await page.keyboard.insertText(`>${name}`);
  }, row);
  await page.keyboard.press('Enter');
}

export async function openFile(name) {
  await command('Explorer: Focus on Folders View');
  const file = page.locator('.explorer-folders-view').getByText(name, { exact: true });
  await insist(() => file.dblclick(), editor.locator(`.monaco-editor.focused[data-uri$="/${name}"]`));
}
