/** @file The list of test results, where each failure leads to its line. */

import { drawRow } from '../../web/pages/console.js';
import { element, holding } from '../../web/pages/frame.js';

/** @import { Place, Problem } from './assistance.js' */

/**
 * @typedef {object} Result A test's, or else an error that came before the tests.
 * @property {string} name
 * @property {boolean} isPassed
 * @property {string} message
 * @property {string} details
 * @property {Place | null} place
 */

/** @typedef {{ summary: string, results: Result[] }} Report */

/** A page with more would be slow, and nobody reads that far. */
const MAX_SHOWN = 500;

/**
 * @param {Report | null} report
 * @param {(place: Place) => void} visit
 */
export function showResults(report, visit = () => {}) {
  element('results').hidden = !report;
  if (!report) return;
  const failed = report.results.filter((result) => !result.isPassed);
  const passed = report.results.filter((result) => result.isPassed);
  Object.assign(element('summary'), { textContent: report.summary, className: failed.length > 0 ? 'failed' : 'passed' });
  element('outcomes').replaceChildren(...[...failed, ...passed].slice(0, MAX_SHOWN).map((result) => row(result, visit)));
}

/**
 * @param {Result} result
 * @param {(place: Place) => void} visit
 */
function row({ name, isPassed, message, details, place }, visit) {
  const item = holding('li', `${isPassed ? '✓' : '✗'} ${name} `, isPassed ? 'passed' : 'failed');
  if (isPassed) return item;
  if (place) {
    const link = holding('button', `${place.file}:${place.line}`);
    link.addEventListener('click', () => visit(place));
    item.append(link);
  }
  const rows = `${message}\n${details}`.trim().split(/(?<=\n)/);
  item.appendChild(holding('pre', '')).append(...rows.map(drawRow));
  return item;
}

/**
 * The failures as the editor underlines them, by file.
 * @param {Report} report
 */
export function failuresIn(report) {
  /** @type {Map<string, Problem[]>} */
  const failures = new Map();
  for (const { name, message, place } of report.results) {
    // An error in the code has no message apart from its name, and is underlined already.
    if (!message || !place) continue;
    if (!failures.has(place.file)) failures.set(place.file, []);
    failures.get(place.file)?.push({ place, isError: true, message, hints: [`✗ ${name}`], fixes: [] });
  }
  return failures;
}
