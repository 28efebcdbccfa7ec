/** @file The "Run" and "Debug" links over each test and each program. */

import * as vscode from 'vscode';

import { pick } from './tool.js';

/** @import { Runnable, Server } from './server.js' */

/** @param {Server} server */
export function setUpButtons(server) {
  return vscode.languages.registerCodeLensProvider(
    { language: 'wollok', scheme: 'file' },
    { provideCodeLenses: async ({ uri }) => (await server.runnablesIn(uri)).flatMap((runnable) => buttons(runnable, uri)) },
  );
}

/**
 * @param {Runnable} runnable
 * @param {vscode.Uri} file
 * @param {string} [describe]
 * @returns {vscode.CodeLens[]}
 */
function buttons({ kind, name, range, inside }, file, describe) {
  if (kind === 'describe') return inside.flatMap((test) => buttons(test, file, name));
  const target = kind === 'test' ? { file, describe, test: name } : { file };
  const run = kind === 'test' ? { command: 'wlk.testOne', arguments: [target, range.start.line] } : { command: 'wlk.run', arguments: [file] };
  return [
    new vscode.CodeLens(range, { title: pick('$(play) Run', '$(play) Correr'), ...run }),
    new vscode.CodeLens(range, { title: pick('Debug', 'Depurar'), command: 'wlk.debug', arguments: [target] }),
  ];
}
