/** @file How `wlk` is called: which binary, in which language, and on which project. */

import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';

const settings = () => vscode.workspace.getConfiguration('wlk');

/** The extension is bundled into one file, beside the binary that it carries. */
const carried = path.join(__dirname, process.platform === 'win32' ? 'wlk.exe' : 'wlk');

/** @returns {string} */
export const binary = () => settings().get('path') || carried;

/** A `.vsix` that was packed on Windows, or unpacked by hand, has lost its permissions. */
export function makeExecutable() {
  try {
    fs.accessSync(carried, fs.constants.X_OK);
  } catch {
    fs.chmodSync(carried, 0o755);
  }
}

/** @returns {string | undefined} Nothing leaves it to the system's locale. */
function language() {
  const chosen = settings().get('language');
  if (chosen === 'es' || chosen === 'en') return chosen;
  return vscode.env.language.startsWith('es') ? 'es' : undefined;
}

/** @param {string[]} words */
export function withLanguage(...words) {
  const chosen = language();
  return chosen ? [...words, '--lang', chosen] : words;
}

/**
 * Lets `wlk` be typed in VS Code's terminals. One that is on the path already comes first.
 * @param {vscode.EnvironmentVariableCollection} variables
 */
export function offerToTerminals(variables) {
  const chosen = language();
  // A shell's profile may set the path afresh.
  variables.append('PATH', path.delimiter + __dirname, { applyAtProcessCreation: true, applyAtShellIntegration: true });
  if (chosen) variables.replace('WLK_LANG', chosen);
  else variables.delete('WLK_LANG');
}

/**
 * The one of two texts that is in the user's language.
 * @param {string} english
 * @param {string} spanish
 */
export function pick(english, spanish) {
  return (language() ?? Intl.DateTimeFormat().resolvedOptions().locale).startsWith('es') ? spanish : english;
}

/**
 * The nearest folder with a `package.json`, else the one that is open, else the file's own, as for the server.
 * @param {vscode.Uri} file
 */
export function projectOf(file) {
  const own = path.dirname(file.fsPath);
  for (let folder = own, last = ''; folder !== last; [last, folder] = [folder, path.dirname(folder)]) {
    if (fs.existsSync(path.join(folder, 'package.json'))) return folder;
  }
  return vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? own;
}

/** `wlk` runs what is on the disk. */
export const saveAll = () => vscode.workspace.saveAll(false);
