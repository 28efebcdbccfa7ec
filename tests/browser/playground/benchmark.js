/** @file Times the playground in Chromium against the binary that $WLK names: `node tests/browser/playground/benchmark.js`. */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { newVisitor, openProject, openTab, repository } from './site.js';

const RUNS = 7;
const folder = path.join(repository, 'examples/benchmarks');

/** In the page: sends an entry, and answers its result, when it was sent and when it was answered. */
async function timeEntry(text) {
  const [field, lines] = ['entry', 'lines'].map((id) => document.getElementById(id));
  const results = () => lines.querySelectorAll('.answer, .failure');
  const [before, sent] = [results().length, performance.now()];
  field.value = text;
  field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  await new Promise((resolve) => new MutationObserver(() => results().length > before && resolve()).observe(lines, { childList: true }));
  return { result: results()[before].textContent, sent, answered: performance.now() };
}

/** Of several runs, the one whose time is the median, each taken in proportion to its native time if it has one. */
async function median(measure) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push({ native: 1, ...(await measure()) });
  return runs.sort((one, other) => one.time / one.native - other.time / other.native)[RUNS >> 1];
}

test('benchmark', async (t) => {
  const { time: first } = await median(async () => {
    const { result, answered } = await (await openTab(await newVisitor(t))).evaluate(timeEntry, 'pepita.energia()');
    assert.equal(result, '✓ 100');
    return { time: answered };
  });
  console.log(`The first answer, from the start of a visit with an empty cache: ${first.toFixed(0)} ms\n`);
  console.log('| Load | Playground | Native | Playground / native |\n|---|--:|--:|--:|');
  for (const { name, size } of JSON.parse(fs.readFileSync(path.join(folder, 'loads.json'), 'utf8'))) {
    const [file, input] = [path.join(folder, `${name}.wlk`), `${name}.run(${size})`];
    const page = await openProject(t, { [`${name}.wlk`]: fs.readFileSync(file) });
    // The two take turns, so that a slow spell of the machine falls on both.
    const { time: inPage, native } = await median(async () => {
      const start = performance.now();
      const expected = execFileSync(process.env.WLK, ['repl', file], { input, encoding: 'utf8', stdio: 'pipe' }).trim();
      const elapsed = performance.now() - start;
      await page.click('#open-prompt');
      await page.locator('#lines .entry').waitFor({ state: 'detached' });
      const { result, sent, answered } = await page.evaluate(timeEntry, input);
      assert.equal(result, expected);
      return { time: answered - sent, native: elapsed };
    });
    await page.close();
    console.log(`| ${name} | ${inPage.toFixed(0)} ms | ${native.toFixed(0)} ms | ${(inPage / native).toFixed(2)}× |`);
  }
});
