/** @file Keeps the Testing view's tree as the files are: a file, its describes, and their tests. */

import path from 'node:path';
import * as vscode from 'vscode';

/** @import { Runnable, Server } from './server.js' */

/** @typedef {{ file: vscode.Uri, describe?: string, test?: string }} Choice What an item of the tree stands for. */

const FILES = '**/*.{wtest,wlk}';
const TYPING_PAUSE_MS = 400;

/** @param {vscode.TextDocument} document */
const isWollok = ({ languageId, uri }) => languageId === 'wollok' && uri.scheme === 'file';

/** @param {vscode.Uri} file */
const labelOf = (file) => (vscode.workspace.getWorkspaceFolder(file) ? vscode.workspace.asRelativePath(file) : path.basename(file.fsPath));

export class Discovery {
  /** @type {WeakMap<vscode.TestItem, Choice>} */
  choices = new WeakMap();
  #controller;
  #server;
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  #pauses = new Map();
  /** The text that each script had when it was last read. @type {WeakMap<vscode.TestItem, string>} */
  #scripts = new WeakMap();

  /**
   * @param {vscode.TestController} controller
   * @param {Server} server
   */
  constructor(controller, server) {
    this.#controller = controller;
    this.#server = server;
    controller.refreshHandler = () => this.readAll();
  }

  /** @returns {vscode.Disposable[]} */
  watch() {
    const watcher = vscode.workspace.createFileSystemWatcher(FILES);
    const soon = (/** @type {vscode.Uri} */ file) => {
      clearTimeout(this.#pauses.get(file.path));
      this.#pauses.set(file.path, setTimeout(() => this.#read(file), TYPING_PAUSE_MS));
    };
    const edited = (/** @type {vscode.TextDocument} */ document) => isWollok(document) && soon(document.uri);
    return [
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(soon)),
      vscode.workspace.onDidOpenTextDocument(edited),
      vscode.workspace.onDidChangeTextDocument(({ document }) => edited(document)),
      // A folder that is moved or deleted tells nothing of its files.
      ...[vscode.workspace.onDidRenameFiles, vscode.workspace.onDidDeleteFiles].map((event) => event(() => this.readAll())),
    ];
  }

  async readAll() {
    const known = [...this.#controller.items].flatMap(([, item]) => item.uri ?? []);
    const open = vscode.workspace.textDocuments.filter(isWollok).map(({ uri }) => uri);
    const found = await vscode.workspace.findFiles(FILES, '**/{node_modules,.*}/**');
    await Promise.all([...new Map([...known, ...open, ...found].map((file) => [file.path, file])).values()].map((file) => this.#read(file)));
  }

  /**
   * The item of a test that has run. A script's expectations are known only then, and each stands for the whole script.
   * @param {Choice} choice
   * @param {number} line From 0.
   */
  itemOf({ file, describe, test = '' }, line) {
    const top = this.#controller.items.get(file.toString());
    const children = (/** @type {vscode.TestItem | undefined} */ item) => [...(item?.children ?? [])].map(([, child]) => child);
    const isAround = (/** @type {vscode.TestItem} */ { range }) => range && range.start.line <= line && line <= range.end.line;
    const siblings = describe === undefined ? children(top) : children(top).flatMap(children);
    const known = siblings.find((item) => item.label === test && isAround(item));
    if (known || !top) return known;
    const item = this.#item(`${line}`, test, { file }, new vscode.Range(line, 0, line, 0));
    top.children.add(item);
    return item;
  }

  /** @param {vscode.Uri} file */
  async #read(file) {
    const [id, runnables] = [file.toString(), await this.#server.runnablesIn(file)];
    const tests = this.#items(runnables, { file });
    const script = tests.length === 0 ? await scriptIn(file) : '';
    if (tests.length === 0 && !script) return this.#controller.items.delete(id);
    const top = this.#controller.items.get(id) ?? this.#item(id, labelOf(file), { file });
    if (!script || script !== this.#scripts.get(top)) top.children.replace(tests);
    this.#scripts.set(top, script);
    this.#controller.items.add(top);
  }

  /**
   * @param {Runnable[]} runnables
   * @param {Choice} around
   * @returns {vscode.TestItem[]}
   */
  #items(runnables, around) {
    /** Two may have one name. @type {Map<string, number>} */
    const counts = new Map();
    return runnables.filter(({ kind }) => kind !== 'program').map(({ kind, name, range, inside }) => {
      const [choice, count] = [{ ...around, [kind]: name }, (counts.get(name) ?? 0) + 1];
      counts.set(name, count);
      const item = this.#item(`${count} ${name}`, name, choice, range);
      item.children.replace(this.#items(inside, choice));
      return item;
    });
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {Choice} choice
   * @param {vscode.Range} [range]
   */
  #item(id, label, choice, range) {
    const item = Object.assign(this.#controller.createTestItem(id, label, choice.file), { range });
    this.choices.set(item, choice);
    return item;
  }
}

/**
 * The file's text if it has expectations, and else nothing.
 * @param {vscode.Uri} file
 */
async function scriptIn(file) {
  const text = await vscode.workspace.fs.readFile(file).then((bytes) => new TextDecoder().decode(bytes), () => '');
  return file.path.endsWith('.wlk') && /\/\/\s*(=>|throws:)/.test(text) ? text : '';
}
