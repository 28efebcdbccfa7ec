/** @file Starts `wlk` for the length of one test, and waits for what it does. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** @import { TestContext } from 'node:test' */

/** Only a failing test waits this long. */
export const PATIENCE_MS = 60_000;

/**
 * Runs `wlk` in a temporary folder, and answers the address that it prints last.
 * @param {TestContext} test
 * @param {string} command
 * @param {{ files?: Record<string, string | Buffer>, typed?: string[] }} given Files, and lines for its own prompt.
 */
export async function start(test, command, { files = {}, typed = [] } = {}) {
  const folder = folderWith(files);
  const env = { ...process.env, WLK_LANG: 'en', BROWSER: 'none' };
  const child = spawn(process.env.WLK ?? 'wlk', [...command.split(' '), '--port', '0'], { cwd: folder, env });
  const exit = once(child, 'close');
  test.after(async () => {
    child.kill('SIGKILL');
    await exit;
    fs.rmSync(folder, { recursive: true });
  });

  const terminal = { text: '', exit, type: (/** @type {string} */ line) => child.stdin.write(`${line}\n`) };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (terminal.text += text));
  typed.forEach(terminal.type);
  const addresses = () => terminal.text.match(/http:\/\/127\S+(?=\s)/g) ?? [];
  await eventually(() => assert.ok(addresses().length > typed.filter((line) => /^:(game|diagram)/.test(line)).length, terminal.text));
  return { terminal, folder, address: new URL(addresses().at(-1) ?? '') };
}

/**
 * A new temporary folder.
 * @param {Record<string, string | Buffer>} files
 */
export function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wlk-'));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/**
 * The file of a program, wherever the path has it.
 * @param {string} name
 */
export function onPath(name) {
  return (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

/**
 * Tries a check until it stops throwing.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}
