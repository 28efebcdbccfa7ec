/** @file The editor: one of a project's files at a time, each with its own history. The project has the text. */

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintKeymap, openLintPanel } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';

import { element, pick } from '../../web/pages/frame.js';
import { assistance, recheck } from './assistance.js';
import { wollok } from './language.js';
import { isSource } from './project.js';

/** @import { Problem } from './assistance.js' */
/** @import { Engine } from './engine.js' */
/** @import { Project } from './project.js' */

const SPANISH = {
  Diagnostics: 'Problemas',
  'No diagnostics': 'No hay problemas',
  Completions: 'Sugerencias',
  Find: 'Buscar',
  Replace: 'Reemplazar',
  next: 'siguiente',
  previous: 'anterior',
  all: 'todos',
  'match case': 'mayúsculas',
  'by word': 'palabra entera',
  replace: 'reemplazar',
  'replace all': 'reemplazar todos',
  close: 'cerrar',
};

// Tab is left to the browser, so that the keyboard can leave the editor.
const basics = [
  lineNumbers(),
  highlightActiveLine(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  EditorState.tabSize.of(2),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];

export class Editor {
  /** The file that is showing. */
  path = '';
  #project;
  #engine;
  #view = new EditorView({ parent: element('editor') });
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  /** The failed tests, by file, until it is edited. @type {Map<string, Problem[]>} */
  #failures = new Map();

  /**
   * @param {Project} project
   * @param {Engine} engine
   */
  constructor(project, engine) {
    this.#project = project;
    this.#engine = engine;
    project.listeners.add(({ path }) => {
      this.#failures.delete(path);
      this.#catchUp();
    });
  }

  close() {
    this.#view.destroy();
  }

  /** @param {string} path */
  show(path) {
    this.#states.set(this.path, this.#view.state);
    this.path = path;
    this.#view.setState(this.#states.get(path) ?? this.#newState(path));
    this.#catchUp();
  }

  /** @param {number} offset */
  goTo(offset) {
    const anchor = Math.min(offset, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.#view.focus();
  }

  listProblems() {
    openLintPanel(this.#view);
  }

  /** @param {Map<string, Problem[]>} failures */
  mark(failures) {
    this.#failures = failures;
    this.#catchUp();
  }

  /** @param {string} path */
  #newState(path) {
    const project = this.#project;
    const aids = isSource(path) ? [wollok, assistance(project, path, this.#engine, () => this.#failures.get(path) ?? [])] : [];
    const saving = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && project.files.has(path)) project.write(path, state.doc.toString());
    });
    const phrases = EditorState.phrases.of(pick('en', 'es') === 'es' ? SPANISH : {});
    const label = EditorView.contentAttributes.of({ 'aria-label': path });
    return EditorState.create({ doc: project.text(path), extensions: [basics, aids, saving, phrases, label] });
  }

  /** Replaces only what differs from the project's text, so that the cursor stays where it was. */
  #catchUp() {
    const [shown, text] = [this.#view.state.doc.toString(), this.#project.text(this.path)];
    const shorter = Math.min(shown.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && shown[from] === text[from]) from++;
    while (from + kept < shorter && shown.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: shown.length - kept, insert: text.slice(from, text.length - kept) };
    this.#view.dispatch({ changes, effects: recheck.of(null) });
  }
}
