/**
 * @file Which project is open, and the ways to open, share and download one.
 *
 * The address's fragment says which: nothing for the classroom, `example=`, `project=` for a stored one, or a link's.
 */

import { download, element, pick } from '../../web/pages/frame.js';
import examples from './generated/examples.json' with { type: 'json' };
import { dropped, projectOf, read } from './importing.js';
import { linkTo, projectIn } from './links.js';
import { attempt, notify, onClick } from './notices.js';
import { Project } from './project.js';
import { Keeper, load, storedProjects } from './storage.js';

/** @import { Engine } from './engine.js' */
/** @import { Picked } from './importing.js' */

export class Projects {
  /** Nothing on the classroom. @type {Project | null} */
  current = null;
  /** @type {Keeper | null} */
  #keeper = null;
  /** The fragment of the one that is open. @type {string | null} */
  #fragment = null;
  #engine;
  #show;

  /**
   * @param {Engine} engine
   * @param {(project: Project | null) => Promise<void>} show
   */
  constructor(engine, show) {
    this.#engine = engine;
    this.#show = show;
    addEventListener('hashchange', () => this.follow());
    onClick('open-menu', () => this.#openMenu());
    element('menu').addEventListener('click', ({ target }) => target instanceof HTMLAnchorElement && dialog('menu').close());
    onClick('share', () => this.#share());
    onClick('download-project', () => this.#download());
    onClick('rename-project', () => this.#rename());
    onClick('delete-project', () => this.#delete());
    this.#takeFiles();
  }

  /** Opens what the address names. If that fails, what was open stays. */
  async follow() {
    const fragment = location.hash;
    await attempt(async () => {
      const named = new URLSearchParams(fragment.slice(1));
      const project = await this.#find(named);
      if (fragment === location.hash) await this.#open(project, named.get('project'), fragment);
    });
    if (this.#fragment === null) await this.#open(null, null, '', false);
    if (fragment === location.hash) this.#setAddress(this.#fragment ?? '');
  }

  /** @param {URLSearchParams} named */
  async #find(named) {
    const [id, example] = [named.get('project'), named.get('example')];
    if (named.has('v')) return projectIn(named, this.#engine);
    if (id) return load(id);
    if (!example) return null;
    const files = await this.#engine.call('example', example);
    if (files.size === 0) throw new Error(pick('There is no such example.', 'No existe ese ejemplo.'));
    return new Project(example === 'new' ? pick('my project', 'mi proyecto') : example, files);
  }

  /**
   * @param {Project | null} project
   * @param {string | null} id
   * @param {string} fragment
   * @returns {Promise<boolean>} Whether the user let it be opened.
   */
  async #open(project, id, fragment, clearsNotice = true) {
    const question = pick('Your changes could not be saved. Leave them?', 'Tus cambios no se pudieron guardar. ¿Los descartás?');
    if (this.#keeper && !(await this.#keeper.isAllStored()) && !confirm(question)) return false;
    if (clearsNotice) notify('');
    this.#keeper?.close();
    const keeper = project && new Keeper(project, id);
    if (keeper) keeper.onStored = () => this.#setAddress(`#project=${keeper.id}`);
    [this.current, this.#keeper, this.#fragment] = [project, keeper, fragment];
    await this.#show(project);
    // Not before, since its buttons do nothing until the editor has been downloaded.
    this.#showName();
    return true;
  }

  /** @param {string} fragment */
  #setAddress(fragment) {
    history.replaceState(null, '', location.pathname + location.search + (this.#fragment = fragment));
  }

  #showName() {
    element('project-name').textContent = this.current?.name ?? pick('Classroom', 'Aula');
    document.body.dataset.mode = this.current ? 'project' : 'classroom';
  }

  #openMenu() {
    const link = (/** @type {string} */ textContent, /** @type {string} */ href) =>
      Object.assign(document.createElement('a'), { textContent, href });
    const stored = storedProjects();
    element('stored').replaceChildren(...stored.map(({ id, name }) => link(name, `#project=${id}`)));
    element('stored-section').hidden = stored.length === 0;
    element('exercises').replaceChildren(...examples.exercises.map((name) => link(name, `#example=${name}`)));
    element('demos').replaceChildren(...examples.demos.map((name) => link(name, `#example=${name}`)));
    dialog('menu').showModal();
  }

  #takeFiles() {
    const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
    addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
    const drop = (/** @type {DragEvent} */ event) => {
      const transfer = event.dataTransfer;
      if (!transfer || !hasFiles(event)) return;
      event.preventDefault();
      // Or else the editor would paste the file.
      event.stopPropagation();
      attempt(async () => this.#take(await dropped(transfer)));
    };
    addEventListener('drop', drop, { capture: true });
    for (const kind of ['files', 'folder']) {
      const input = /** @type {HTMLInputElement} */ (element(`${kind}-input`));
      onClick(`pick-${kind}`, () => input.click());
      input.addEventListener('change', () => {
        /** @type {Picked} */
        const picked = [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
        input.value = '';
        dialog('menu').close();
        attempt(() => this.#take(picked));
      });
    }
  }

  /** @param {Picked} picked Loose pictures and sounds join the open project, and anything else makes a new one. */
  async #take(picked) {
    const project = this.current;
    if (project && picked.length > 0 && picked.every(([path, file]) => !path.includes('/') && /^(image|audio)\//.test(file.type))) {
      const paths = picked.map(([name]) => `${project.mediaFolder()}/${name}`);
      const taken = paths.filter((path) => project.files.has(path)).join(', ');
      if (taken && !confirm(pick(`Replace ${taken}?`, `¿Reemplazar ${taken}?`))) return;
      (await read(picked)).forEach((bytes, name) => project.write(`${project.mediaFolder()}/${name}`, bytes));
      return notify(pick(`Added: ${paths.join(', ')}`, `Se agregó: ${paths.join(', ')}`));
    }
    if (!(await this.#open(await projectOf(picked, this.#engine), null, location.hash))) return;
    history.pushState(null, '', location.href);
    this.#keeper?.store();
  }

  async #share() {
    if (!this.current) return;
    const { address, isWhole } = await linkTo(this.current, this.#engine);
    const field = /** @type {HTMLInputElement} */ (element('link'));
    field.value = address;
    element('without-media').hidden = isWhole;
    dialog('sharing').showModal();
    field.select();
    // There is a clipboard only on a secure page, and the link is selected in any case.
    element('copied').hidden = !(await navigator.clipboard?.writeText(address).then(() => true, () => false));
  }

  async #download() {
    if (!this.current) return;
    const { name, files } = this.current;
    download(await this.#engine.call('pack', files), 'application/zip', `${name}.zip`);
  }

  #rename() {
    const name = this.current && prompt(pick("The project's name:", 'El nombre del proyecto:'), this.current.name)?.trim();
    if (!this.current || !name) return;
    this.current.name = name.slice(0, 80);
    this.#keeper?.store();
    this.#showName();
    dialog('menu').close();
  }

  async #delete() {
    const name = this.current?.name;
    if (!confirm(pick(`Delete "${name}" from this browser?`, `¿Borrar "${name}" de este navegador?`))) return;
    dialog('menu').close();
    await this.#keeper?.forget();
    location.hash = '';
  }
}

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));
