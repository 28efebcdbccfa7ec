/** @file Runs a program or a prompt in a terminal, with its board or its diagram beside the code. */

import { once } from 'node:events';
import net from 'node:net';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

import { binary, pick, projectOf, saveAll, withLanguage } from './tool.js';

const KNOCK_PERIOD_MS = 150;

/** The task of each name that is running. @type {Map<string, vscode.TaskExecution>} */
const running = new Map();

/** @returns {vscode.Disposable[]} */
export function setUpRunning() {
  /** @type {(name: string, work: (file: vscode.Uri, program?: string) => unknown) => vscode.Disposable} */
  const onFile = (name, work) =>
    vscode.commands.registerCommand(name, async (file = vscode.window.activeTextEditor?.document.uri, extra = undefined) => {
      const onDisk = file?.scheme === 'untitled' ? await vscode.workspace.save(file) : file;
      await saveAll();
      if (onDisk) await work(onDisk, extra?.program);
    });
  const [run, prompt] = [pick('Program', 'Programa'), pick('Prompt', 'Consola')];
  return [
    onFile('wlk.run', (file, program = file.fsPath) => serve(run, ['run', program, '--skipValidations'], projectOf(file), '')),
    onFile('wlk.prompt', (file) => serve(prompt, ['repl', file.fsPath, '--skipValidations'], projectOf(file), 'diagram')),
    vscode.commands.registerCommand('wlk.classroom', () => serve(prompt, [], null, 'diagram')),
    vscode.commands.registerCommand('wlk.init', init),
  ];
}

async function init() {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (folder) return void (await start('init', ['init'], folder));
  const message = pick('First open the folder that the project will be in.', 'Primero abrí la carpeta donde va a estar el proyecto.');
  if (await vscode.window.showInformationMessage(message, pick('Open a folder', 'Abrir una carpeta'))) {
    vscode.commands.executeCommand('vscode.openFolder');
  }
}

/**
 * Runs `wlk` as a task: no shell reads its arguments, and its terminal stays when it ends.
 * @param {string} name An earlier one with this name is ended.
 * @param {string[]} words
 * @param {string} cwd
 * @returns {Promise<{ ended: Promise<unknown> }>}
 */
async function start(name, words, cwd) {
  const earlier = running.get(name);
  if (earlier) await Promise.all([endOf(name), earlier.terminate()]);
  // Of a program that fails within half a second, VS Code would say that it "failed to launch".
  const env = { BROWSER: 'none', WLK_EXIT_ZERO: '1' };
  const process = new vscode.ProcessExecution(binary(), withLanguage(...words), { cwd, env });
  const task = new vscode.Task({ type: 'wlk', name }, vscode.TaskScope.Workspace, name, 'wlk', process, []);
  task.presentationOptions = { echo: false, focus: true, clear: true, panel: vscode.TaskPanelKind.Dedicated };
  let hasEnded = false;
  const ended = endOf(name).then(() => {
    hasEnded = true;
    running.delete(name);
  });
  const execution = await vscode.tasks.executeTask(task);
  if (!hasEnded) running.set(name, execution);
  return { ended };
}

/** @param {string} name */
function endOf(name) {
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask(({ execution: { task } }) => {
      if (task.source === 'wlk' && task.name === name) resolve(listener.dispose());
    });
  });
}

/**
 * Runs `wlk` with a port, and shows a page of it if it ever listens: a program that starts no game doesn't.
 * @param {string} name
 * @param {string[]} words
 * @param {string | null} project
 * @param {string} page
 */
async function serve(name, words, project, page) {
  const port = await freePort();
  const address = (await vscode.env.asExternalUri(vscode.Uri.parse(`http://localhost:${port}/`))).toString(true);
  const isForwarded = !/^http:\/\/(localhost|127\.0\.0\.1):\d+\/$/.test(address);
  const isDark = [vscode.ColorThemeKind.Dark, vscode.ColorThemeKind.HighContrast].includes(vscode.window.activeColorTheme.kind);
  const flags = [project ? ['-p', project] : [], '--port', `${port}`, isForwarded ? ['--public-url', address] : [], isDark ? '--darkMode' : []];
  // With no folder open, VS Code starts a terminal only in the user's home.
  const cwd = vscode.workspace.workspaceFolders?.length ? project : null;
  const { ended } = await start(name, [...words, ...flags.flat()], cwd ?? os.homedir());
  let isOver = false;
  ended.then(() => (isOver = true));
  while (!isOver && !(await isListening(port))) await sleep(KNOCK_PERIOD_MS);
  if (isOver) return;

  const title = page ? pick('Objects', 'Objetos') : pick('Game', 'Juego');
  const options = { enableScripts: true, retainContextWhenHidden: true };
  const panel = vscode.window.createWebviewPanel('wlk', title, vscode.ViewColumn.Two, options);
  panel.webview.html = framing(new URL(page, address));
  // A game is nothing without its board, and a prompt goes on without its diagram.
  panel.onDidDispose(() => isOver || page || running.get(name)?.terminate());
  ended.then(() => panel.dispose());
}

/** @param {URL} address */
function framing(address) {
  return `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-focus'; frame-src ${address.origin}">
    <iframe src="${address.href}" allow="autoplay; fullscreen" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>
    <script nonce="focus">for (const event of ['focus', 'load']) addEventListener(event, () => document.hasFocus() && frames[0].focus())</script>`;
}

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** @param {number} port */
async function isListening(port) {
  const socket = net.connect(port, '127.0.0.1');
  return once(socket, 'connect').then(() => true, () => false).finally(() => socket.destroy());
}
