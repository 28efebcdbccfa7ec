/** @file The VS Code extension. It holds no rule of the language: the binary that it carries does all the work. */

import * as vscode from 'vscode';

import { setUpButtons } from './buttons.js';
import { setUpDebugging } from './debugging.js';
import { setUpRunning } from './running.js';
import { Server } from './server.js';
import { setUpTesting } from './testing.js';
import { makeExecutable, offerToTerminals, pick } from './tool.js';

const OFFICIAL = 'uqbar.wollok-lsp-ide';

/** @param {vscode.ExtensionContext} context */
export async function activate({ subscriptions, environmentVariableCollection }) {
  makeExecutable();
  offerToTerminals(environmentVariableCollection);
  warnOfOfficial();
  const server = new Server();
  subscriptions.push(
    server,
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (!event.affectsConfiguration('wlk')) return;
      offerToTerminals(environmentVariableCollection);
      server.restart();
    }),
    ...setUpRunning(),
    ...setUpDebugging(),
  );
  await server.start();
  subscriptions.push(setUpButtons(server), ...setUpTesting(server));
}

async function warnOfOfficial() {
  if (!vscode.extensions.getExtension(OFFICIAL)) return;
  const message = pick(
    'The official Wollok extension is also on, so problems and buttons will show twice. Disable one of the two.',
    'También está activa la extensión oficial de Wollok, así que los problemas y los botones van a aparecer dos veces. Deshabilitá una de las dos.',
  );
  if (await vscode.window.showWarningMessage(message, pick('Show it', 'Verla'))) {
    vscode.commands.executeCommand('workbench.extensions.search', `@installed ${OFFICIAL}`);
  }
}
