/** @file The "Run" and "Debug" links over each test and each program. */

import path from 'node:path';
import * as vscode from 'vscode';

import { pick, projectOf } from './tool.js';

/** @import { Target } from './debugging.js' */
/** @import { Runnable, Server } from './server.js' */

/** @param {Server} server */
export function setUpButtons(server) {
  return vscode.languages.registerCodeLensProvider(
    { language: 'wollok', scheme: 'file' },
    { provideCodeLenses: async ({ uri }) => buttons(await server.runnablesIn(uri), { file: uri }) },
  );
}

/**
 * @param {Runnable[]} runnables
 * @param {Target} around
 * @returns {vscode.CodeLens[]}
 */
function buttons(runnables, around) {
  const { file } = around;
  return runnables.flatMap(({ kind, name, range, inside }) => {
    if (kind === 'describe') return buttons(inside, { file, describe: name });
    const program = runnables.length > 1 ? qualified(file, name) : file.fsPath;
    const target = kind === 'test' ? { ...around, test: name } : { file, program };
    const run = kind === 'test' ? { command: 'wlk.testOne', arguments: [target, range.start.line] } : { command: 'wlk.run', arguments: [file, target] };
    return [
      new vscode.CodeLens(range, { title: pick('$(play) Run', '$(play) Correr'), ...run }),
      new vscode.CodeLens(range, { title: pick('Debug', 'Depurar'), command: 'wlk.debug', arguments: [target] }),
    ];
  });
}

/**
 * @param {vscode.Uri} file
 * @param {string} name
 */
function qualified(file, name) {
  return [...path.relative(projectOf(file), file.fsPath).replace(/\.\w+$/, '').split(path.sep), name].join('.');
}
