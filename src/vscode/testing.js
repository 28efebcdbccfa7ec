/** @file Runs, debugs and measures the tests that the Testing view asks for. */

import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';

import { coverageIn } from './coverage.js';
import { debug } from './debugging.js';
import { Discovery } from './discovery.js';
import { binary, pick, projectOf, saveAll, withLanguage } from './tool.js';

/** @import { Choice } from './discovery.js' */
/** @import { Server } from './server.js' */

/**
 * @typedef {object} Result One test of `wlk test --format json`.
 * @property {string} file
 * @property {string | null} describe
 * @property {string} name
 * @property {number} line
 * @property {'passed' | 'failed' | 'errored'} status
 * @property {string} [report]
 * @property {string} [expected]
 * @property {string} [actual]
 * @property {{ file: string, line: number, column: number }} [failedAt]
 */

const MAX_OUTPUT_BYTES = 64 << 20;

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
export function setUpTesting(server) {
  const controller = vscode.tests.createTestController('wlk', 'Wollok');
  const discovery = new Discovery(controller, server);
  const { Run, Debug, Coverage } = vscode.TestRunProfileKind;
  /** @type {WeakMap<vscode.FileCoverage, vscode.StatementCoverage[]>} */
  const lines = new WeakMap();

  /** @param {vscode.TestRunRequest} request */
  function chosen({ include, exclude }) {
    const items = include ?? [...controller.items].map(([, item]) => item);
    return items.filter((item) => !exclude?.includes(item)).flatMap((item) => discovery.choices.get(item) ?? []);
  }

  const catchUp = () => saveAll().then(() => discovery.readAll());

  /**
   * @param {vscode.TestRunRequest} request
   * @param {vscode.CancellationToken} [token]
   */
  async function runTests(request, token) {
    await catchUp();
    const [run, stopping] = [controller.createTestRun(request), new AbortController()];
    for (const stop of [token, run.token]) stop?.onCancellationRequested(() => stopping.abort());
    const scratch = await fs.mkdtemp(path.join(os.tmpdir(), 'wlk-'));
    const lcov = request.profile?.kind === Coverage ? path.join(scratch, 'lcov.info') : null;
    let isWorthReading = false;
    try {
      for (const { project, words } of commandsFor(chosen(request))) {
        const { results, said } = await test(project, lcov ? [...words, '--lcov', lcov] : words, stopping.signal);
        run.appendOutput(said.replace(/\r?\n/g, '\r\n'));
        isWorthReading ||= said !== '' || results.some(({ status }) => status !== 'passed');
        results.forEach((result) => tell(run, result, project, discovery));
        for (const [file, statements] of lcov ? coverageIn(await fs.readFile(lcov, 'utf8').catch(() => '')) : []) {
          const coverage = vscode.FileCoverage.fromDetails(vscode.Uri.file(path.join(project, file)), statements);
          lines.set(coverage, statements);
          run.addCoverage(coverage);
        }
      }
    } finally {
      run.end();
      await fs.rm(scratch, { recursive: true });
    }
    // VS Code opens the output by itself only for the runs that it starts.
    if (!token && isWorthReading) await vscode.commands.executeCommand('testing.showMostRecentOutput');
  }

  controller.createRunProfile(pick('Run', 'Correr'), Run, runTests, true);
  controller.createRunProfile(pick('Debug', 'Depurar'), Debug, (request) => chosen(request).slice(0, 1).forEach(debug), true);
  const measuring = controller.createRunProfile(pick('Coverage', 'Cobertura'), Coverage, runTests, true);
  measuring.loadDetailedCoverage = async (_, file) => lines.get(file) ?? [];
  discovery.readAll();

  const testAll = vscode.commands.registerCommand('wlk.test', async () => {
    await vscode.commands.executeCommand('workbench.view.testing.focus');
    await runTests(new vscode.TestRunRequest());
  });
  const testOne = vscode.commands.registerCommand('wlk.testOne', async (/** @type {Choice} */ choice, /** @type {number} */ line) => {
    await catchUp();
    const item = discovery.itemOf(choice, line);
    if (item) await runTests(new vscode.TestRunRequest([item]));
  });
  return [controller, testAll, testOne, ...discovery.watch()];
}

/**
 * A project's whole files run together, and each describe or test by itself.
 * @param {Choice[]} choices
 */
function commandsFor(choices) {
  /** @type {Map<string, { project: string, words: string[] }>} */
  const commands = new Map();
  for (const { file, describe, test: name } of choices) {
    const project = projectOf(file);
    const filters = [...(describe === undefined ? [] : [`--describe=${describe}`]), ...(name === undefined ? [] : [`--test=${name}`])];
    const key = JSON.stringify([project, filters]);
    if (!commands.has(key)) commands.set(key, { project, words: filters });
    commands.get(key)?.words.push(file.fsPath);
  }
  return commands.values();
}

/**
 * Errors in the code are underlined already, so they stop only the tests that reach them.
 * @param {string} project
 * @param {string[]} words
 * @param {AbortSignal} signal
 * @returns {Promise<{ results: Result[], said: string }>}
 */
function test(project, words, signal) {
  const command = withLanguage('test', '-p', project, '--skipValidations', '--format', 'json', ...words);
  return new Promise((resolve) => {
    const child = execFile(binary(), command, { signal, maxBuffer: MAX_OUTPUT_BYTES }, (error, document, said) => {
      try {
        resolve({ results: JSON.parse(document).tests, said });
      } catch {
        resolve({ results: [], said: signal.aborted ? '' : said || String(error) });
      }
    });
    child.stdin?.end();
  });
}

/**
 * @param {vscode.TestRun} run
 * @param {Result} result
 * @param {string} project
 * @param {Discovery} discovery
 */
function tell(run, { file, describe, name, line, status, report = '', expected, actual, failedAt }, project, discovery) {
  const uri = (/** @type {string} */ inside) => vscode.Uri.file(path.join(project, inside));
  const item = discovery.itemOf({ file: uri(file), describe: describe ?? undefined, test: name }, line - 1);
  if (!item) return;
  run.appendOutput((status === 'passed' ? `✓ ${name}\n` : `✗ ${name}\n${report}\n`).replaceAll('\n', '\r\n'), undefined, item);
  if (status === 'passed') return run.passed(item);
  const location = failedAt && new vscode.Location(uri(failedAt.file), new vscode.Position(failedAt.line - 1, failedAt.column - 1));
  // A message with two values shows only them, as `96 != 87`, so the words go in another.
  const comparing = pick('Both values, side by side', 'Los dos valores, lado a lado');
  const values = expected === undefined || actual === undefined ? [] : [vscode.TestMessage.diff(comparing, expected, actual)];
  run[status](item, [new vscode.TestMessage(report), ...values].map((message) => Object.assign(message, { location })));
}
