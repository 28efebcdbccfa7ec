/** @file The packed extension, installed in real VS Code and used as a student would. Each test goes on from the last. */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test, { afterEach } from 'node:test';

import { photograph } from '../visit.js';
import { PATIENCE_MS, eventually } from '../wlk.js';
import { button, command, editor, extensionIsOn, home, insist, line, openFile, openWindow, page, served, terminal } from './workbench.js';

afterEach((t) => photograph(page, `vscode-${t.name.replace(/\W+/g, '-').slice(0, 24)}`));

const failure = (text) => editor.locator('.test-error-content-widget', { hasText: text });
const titleButton = (label) => editor.locator(`.editor-actions [aria-label^="${label}"]`);
const printed = (text) => terminal.locator('.xterm-rows', { hasText: text });

test('it warns that the official extension is on too', async () => {
  await openWindow({ folder: 'mi tp' });
  await extensionIsOn();
  const warning = page.locator('.notifications-center .monaco-list-row', { hasText: 'The official Wollok extension is also on' });
  await insist(() => command('Notifications: Show Notifications'), warning);
  await command('Notifications: Clear All Notifications');
});

test('a problem appears, and its fix is applied', async () => {
  await openFile('roque.wlk');
  await editor.locator('.squiggly-error').waitFor();
  await insist(async () => {
    await page.keyboard.press('Escape');
    await line('pepitta').getByText('pepitta').click();
    await page.keyboard.press('Control+.');
  }, page.locator('.action-widget .monaco-list-row.focused', { hasText: /mean.*pepita/ }));
  await photograph(page, 'vscode-fix');
  await page.keyboard.press('Enter');
  await line('= pepita$').waitFor();
  await editor.locator('.squiggly-error').waitFor({ state: 'detached' });
});

test('a message completes for the object that arrives', async () => {
  await line('= pepita$').click();
  await page.keyboard.press('Control+Enter');
  await page.keyboard.type('method entrenar() { self.ave().vol');
  await insist(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+Space');
  }, page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: 'volar' }));
  await photograph(page, 'vscode-completion');
  await page.keyboard.press('Tab');
  await line('volar\\(km\\)').waitFor();
  await page.keyboard.type('5');
  await line('self.ave\\(\\).volar\\(5\\)').waitFor();
});

test('a test runs from its button, on saved files, and shows both values', async () => {
  await openFile('aves.wtest');
  await insist(() => button('Run', 1).click(), failure('Expected <87> but found <96>'));
  assert.match(fs.readFileSync(path.join(home, 'mi tp/roque.wlk'), 'utf8'), /volar\(5\)/);
  await photograph(page, 'vscode-failure');
  const comparing = page.locator('.panel .monaco-list-row', { hasText: 'Both values' }).first();
  await insist(() => comparing.click(), page.locator('.panel .editor.original .view-line', { hasText: '87' }));
  await page.locator('.panel .editor.modified .view-line', { hasText: '96' }).waitFor();
});

test('the Testing view runs them all, with coverage', async () => {
  await openFile('aves.wlk');
  const share = page.locator('.sidebar .monaco-list-row', { hasText: /aves\.wlk.*6[67].*%/ });
  await insist(() => command('Test: Run All Tests with Coverage'), share);
  await editor.locator('.coverage-deco-gutter.coverage-deco-miss').first().waitFor();
  await page.locator('.panel .monaco-list-row', { hasText: 'empieza', has: page.locator('.codicon-testing-passed-icon') }).first().waitFor();
  await photograph(page, 'vscode-coverage');
  await command('Test: Clear Coverage');
});

test('the debugger stops at a breakpoint, and steps back', async () => {
  await line('energia -= gasto').click();
  await page.keyboard.press('F9');
  await editor.locator('.codicon-debug-breakpoint').waitFor();
  await openFile('aves.wtest');
  await insist(() => button('Debug', 1).click(), page.locator('.debug-toolbar'), PATIENCE_MS);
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
  await insist(() => titleButton('Open the prompt').click(), page.locator('.tab', { hasText: 'Objects' }), PATIENCE_MS);
  await served.locator('#objects .card', { hasText: '100' }).waitFor();
  const enter = (entry) => async () => {
    await terminal.click();
    await page.keyboard.type(`${entry}\n`);
  };
  await insist(enter('pepita.energia(42)'), served.locator('#objects .card', { hasText: '42' }));
  await photograph(page, 'vscode-prompt');
  await enter(':quit')();
  await page.locator('iframe.webview').waitFor({ state: 'detached' });
});

test('a game plays beside its code, and ends with its board', async () => {
  await openFile('main.wpgm');
  const [tab, tasks] = [page.locator('.tab', { hasText: 'Game' }), page.locator('.statusbar [id="status.runningTasks"]')];
  await insist(() => button('Run', 0).click(), tab, PATIENCE_MS);
  await tasks.waitFor();
  await served.locator('#title', { hasText: 'Mi juego' }).waitFor({ state: 'attached' });
  await insist(async () => {
    await served.locator('#board').click();
    await page.keyboard.press('a');
  }, served.locator('#lines', { hasText: 'tecla apretada' }));
  await photograph(page, 'vscode-game');
  await tab.locator('.codicon-close').click();
  await tasks.waitFor({ state: 'hidden' });
});

test('a script with no folder runs, and its expectations are tests', async () => {
  await openWindow({ file: 'suelto/cuentas.wlk' });
  await extensionIsOn();
  await command('Notifications: Clear All Notifications');
  await insist(() => titleButton('Run all the tests').click(), failure('expected 5, but it gave 6'));
  await photograph(page, 'vscode-script');
  await insist(() => titleButton('Run this program').click(), printed('son 42'));
  await printed(/1\sfailed.*press\sany\skey/).waitFor();
  assert.equal(await printed(/launch|exit\scode/).count(), 0);
});

test("the guide's first steps start a project, and the terminal has wlk", async () => {
  await openWindow({ folder: 'nuevo' });
  await command('wlk: Start a project');
  await eventually(() => fs.accessSync(path.join(home, 'nuevo/example.wlk')));
  await command('Notifications: Clear All Notifications');
  await command('Terminal: Create New Terminal');
  await insist(async () => {
    await terminal.click();
    await page.keyboard.type('wlk --version\n');
  }, printed(/wlk\s\d+\.\d+/));
});
