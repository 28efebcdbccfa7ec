/** @file Brings the engine's problems, fixes and completions into the editor. Offsets count UTF-16 units. */

import { autocompletion, snippet } from '@codemirror/autocomplete';
import { lintGutter, linter } from '@codemirror/lint';
import { StateEffect } from '@codemirror/state';

import { holding } from '../../web/pages/frame.js';

/** @import { CompletionContext } from '@codemirror/autocomplete' */
/** @import { Diagnostic } from '@codemirror/lint' */
/** @import { Engine } from './engine.js' */
/** @import { Project } from './project.js' */

/** @typedef {{ file: string, line: number, from: number, to: number }} Place */
/** @typedef {{ place: Place, text: string }} Edit */

/**
 * @typedef {object} Problem
 * @property {Place} place
 * @property {boolean} isError
 * @property {string} message
 * @property {string[]} hints
 * @property {{ title: string, edits: Edit[] }[]} fixes
 */

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {string[] | null} parameters A message's.
 * @property {string | null} home The module that has it, or the package that it comes from.
 * @property {string | null} doc
 * @property {Edit[]} edits What else it takes, such as an import.
 */

/** @typedef {{ place: Place, candidates: Candidate[], isPartial: boolean }} Completions Any of them replaces the place. */

/** Has the problems asked for again, since another file has changed. */
export const recheck = StateEffect.define();

/**
 * @param {Project} project
 * @param {string} path
 * @param {Engine} engine
 * @param {() => Problem[]} failures The failed tests that show in this file.
 */
export function assistance(project, path, engine, failures) {
  async function problems() {
    const checked = new Map(project.files);
    const found = await engine.call('problems', path).catch(() => []);
    // A fix is for the text that was checked, and stays on screen a moment longer than that.
    const isCurrent = (/** @type {Edit} */ { place: { file } }) => project.files.get(file) === checked.get(file);
    return [...found, ...failures()].map((problem) => diagnostic(problem, (edits) => edits.every(isCurrent) && apply(edits, project)));
  }

  /** @param {CompletionContext} context */
  async function completions(context) {
    const word = context.matchBefore(/[\p{L}\p{N}_]*/u);
    if (!word || /^\d/.test(word.text) || !(word.text || context.explicit || context.matchBefore(/\./))) return null;
    const found = await engine.call('complete', path, context.pos).catch(() => null);
    const validFor = found?.isPartial ? undefined : /^[\p{L}\p{N}_]*$/u;
    return found && { from: found.place.from, validFor, options: found.candidates.map(option) };
  }

  return [
    linter(problems, { delay: 250, needsRefresh: (update) => update.transactions.some((it) => it.effects.some((effect) => effect.is(recheck))) }),
    lintGutter(),
    autocompletion({ override: [completions], icons: false }),
  ];
}

/**
 * @param {Problem} problem
 * @param {(edits: Edit[]) => unknown} mend
 * @returns {Diagnostic}
 */
function diagnostic({ place: { from, to }, isError, message, hints, fixes }, mend) {
  const renderMessage = () => {
    const box = holding('div', message);
    box.append(...hints.map((hint) => holding('div', hint, 'advice')));
    return box;
  };
  const actions = fixes.map(({ title, edits }) => ({ name: title, apply: () => void mend(edits) }));
  return { from, to, severity: isError ? 'error' : 'warning', message, renderMessage, actions };
}

/**
 * @param {Edit[]} edits In the order of their places.
 * @param {Project} project
 */
export function apply(edits, project) {
  for (const { place: { file, from, to }, text } of edits.toReversed()) {
    project.write(file, project.text(file).slice(0, from) + text + project.text(file).slice(to));
  }
}

/**
 * @param {Candidate} candidate
 * @param {number} rank
 * @returns {import('@codemirror/autocomplete').Completion}
 */
function option({ name, parameters, home, doc, edits }, rank) {
  const insert = snippet(parameters ? `${name}(${parameters.map((it) => `\${${it}}`).join(', ')})\${}` : name);
  return {
    label: name,
    displayLabel: parameters ? `${name}(${parameters.join(', ')})` : undefined,
    detail: home ?? undefined,
    info: doc ?? undefined,
    sortText: String(rank).padStart(5, '0'),
    apply(view, completion, from, to) {
      insert(view, completion, from, to);
      // An import goes above what is being typed, so its place hasn't moved.
      view.dispatch({ changes: edits.map(({ place, text }) => ({ from: place.from, to: place.to, insert: text })) });
    },
  };
}
