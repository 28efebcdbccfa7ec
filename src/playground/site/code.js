/** @file The pane with a project's code: its files, its editor, and the buttons that run it. */

import { element, holding, pick, recall, remember } from '../../web/pages/frame.js';
import { apply } from './assistance.js';
import { Editor } from './editor.js';
import { Engine } from './engine.js';
import { notify, onClick } from './notices.js';
import { Project, isSource } from './project.js';
import { failuresIn, showResults } from './results.js';
import { showView } from './views.js';

/** @import { World } from './world.js' */

export class CodePane {
  #project = new Project('', new Map());
  /** @type {Editor | undefined} */
  #editor;
  // Each has a worker of its own, so that a test that never ends holds up neither the editor nor the game.
  #checker = new Engine(() => this.#project.texts());
  #tester = new Engine(() => this.#project.texts());
  /** Whether the files are as they were when the tests last started. */
  #isTested = false;

  /** @param {World} world */
  constructor(world) {
    // What the tests print goes to the console.
    this.#tester.onMessage = ({ news }) => news.type === 'lines' && world.announce(news);
    onClick('test', () => this.#test());
    onClick('stop-tests', () => this.#tester.stop());
    onClick('close-results', () => showResults(null));
    onClick('open-prompt', () => {
      world.open({ mode: 'prompt', path: this.path });
      showView('diagram');
      element('entry').focus();
    });
    onClick('run', () => world.open({ mode: 'run', path: this.path }));
    onClick('format', () => this.#format());
    onClick('problems', () => this.#editor?.listProblems());
    onClick('all-files', () => this.#unfold(element('all-files').ariaExpanded !== 'true'));
    onClick('add-file', () => this.#move(null, prompt(pick("The new file's name:", 'El nombre del archivo nuevo:'), 'nuevo.wlk')));
    onClick('rename-file', () => this.#move(this.path, prompt(pick('Its new name:', 'Su nuevo nombre:'), this.path)));
    onClick('delete-file', () => {
      if (confirm(pick(`Delete ${this.path}?`, `¿Borrar ${this.path}?`))) this.#project.write(this.path, null);
    });
  }

  /** The file that is showing. */
  get path() {
    return this.#editor?.path ?? '';
  }

  /** @param {Project} project */
  open(project) {
    this.#editor?.close();
    this.#tester.stop();
    [this.#project, this.#editor] = [project, new Editor(project, this.#checker)];
    showResults(null);
    project.listeners.add(() => {
      if (this.#project !== project) return;
      this.#isTested = element('outdated').hidden = false;
      this.#list();
    });
    const paths = [...project.texts().keys()];
    const recalled = paths.find((path) => path === recall('file'));
    this.#show(recalled ?? paths.find((path) => path.endsWith('.wlk')) ?? paths[0] ?? '');
  }

  /** @param {string} path */
  #show(path) {
    this.#editor?.show(path);
    remember('file', path);
    this.#list();
    this.#unfold(false);
  }

  /** @param {boolean} isUnfolded Whether the tabs take as many rows as they need. */
  #unfold(isUnfolded) {
    element('all-files').ariaExpanded = String(isUnfolded);
    element('files').querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  #list() {
    const [paths, bar] = [[...this.#project.texts().keys()], element('files')];
    if (!paths.includes(this.path) && paths.length > 0) return this.#show(paths[0]);
    element('editor').hidden = paths.length === 0;
    const textContent = pick(`${paths.length} files ▾`, `${paths.length} archivos ▾`);
    Object.assign(element('all-files'), { textContent, hidden: paths.length < 2 });
    if (paths.join('\n') !== [...bar.children].map((tab) => tab.textContent).join('\n')) {
      const tab = (/** @type {string} */ path) => Object.assign(holding('button', path), { onclick: () => this.#show(path) });
      bar.replaceChildren(...paths.map(tab));
    }
    for (const tab of bar.children) tab.setAttribute('aria-current', String(tab.textContent === this.path));
  }

  /**
   * @param {string | null} from Nothing makes a new file.
   * @param {string | null} typed
   */
  #move(from, typed) {
    const name = typed?.trim().replaceAll('\\', '/').normalize();
    if (!name || name === from) return;
    const path = /\.(wlk|wtest|wpgm|json|md|txt)$/.test(name) ? name : `${name}.wlk`;
    if (!path.split('/').every((part) => /^[\p{L}\p{N}_][\p{L}\p{N}_. -]*$/u.test(part))) {
      throw new Error(pick("A file's name takes letters, digits, - and _.", 'El nombre de un archivo lleva letras, dígitos, - y _.'));
    }
    // Windows would unpack the two as one.
    if ([...this.#project.files.keys()].some((other) => other !== from && other.toLowerCase() === path.toLowerCase())) {
      throw new Error(pick(`${path} already exists.`, `${path} ya existe.`));
    }
    notify('');
    this.#project.write(path, from === null ? '' : this.#project.text(from));
    this.#show(path);
    if (from !== null && from !== path) this.#project.write(from, null);
    this.#editor?.goTo(0);
  }

  async #format() {
    const [project, path] = [this.#project, this.path];
    if (!isSource(path)) return;
    const before = project.text(path);
    const edits = await this.#checker.call('format', path);
    if (project.text(path) === before) apply(edits, project);
  }

  async #test() {
    const [editor, start, stop] = [this.#editor, element('test'), element('stop-tests')];
    notify('');
    start.toggleAttribute('disabled', true);
    const offerStop = setTimeout(() => (stop.hidden = false), 500);
    this.#isTested = true;
    try {
      const report = await this.#tester.call('test');
      if (editor !== this.#editor) return;
      element('outdated').hidden = this.#isTested;
      editor?.mark(failuresIn(report));
      showResults(report, ({ file, from }) => {
        this.#show(file);
        editor?.goTo(from);
      });
    } finally {
      clearTimeout(offerStop);
      stop.hidden = true;
      start.toggleAttribute('disabled', false);
      if (document.activeElement === document.body) start.focus();
    }
  }
}
