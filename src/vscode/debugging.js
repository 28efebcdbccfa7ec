/** @file Debugs tests and programs with `wlk dap`, with no `launch.json`. */

import * as vscode from 'vscode';

import { binary, projectOf, saveAll, withLanguage } from './tool.js';

/** @typedef {{ file: vscode.Uri, describe?: string, test?: string, program?: string }} Target */

/**
 * @param {Target} target
 * @returns {vscode.DebugConfiguration}
 */
function launching({ file, ...details }) {
  const kind = file.path.endsWith('.wpgm') ? 'program' : 'file';
  const name = details.test ?? vscode.workspace.asRelativePath(file);
  return { type: 'wlk', request: 'launch', name, project: projectOf(file), [kind]: file.fsPath, skipValidations: true, ...details };
}

/** @param {Target} target */
export async function debug(target) {
  await saveAll();
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(target.file), launching(target));
}

/** @returns {vscode.Disposable[]} */
export function setUpDebugging() {
  return [
    vscode.commands.registerCommand('wlk.debug', debug),
    vscode.debug.registerDebugAdapterDescriptorFactory('wlk', {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(binary(), withLanguage('dap')),
    }),
    vscode.debug.registerDebugConfigurationProvider('wlk', {
      // F5 with no configuration debugs the file that is showing.
      resolveDebugConfiguration(folder, given) {
        const file = vscode.window.activeTextEditor?.document.uri;
        return given.type ? { project: folder?.uri.fsPath, ...given } : file && launching({ file });
      },
    }),
  ];
}
