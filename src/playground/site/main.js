/** @file The playground's page: the served pages' views over a worker, beside a lesson or an editor. */

import { setUpBoard } from '../../web/pages/board.js';
import { setUpConsole } from '../../web/pages/console.js';
import { setUpDiagram } from '../../web/pages/diagram.js';
import { element, pick, setUpTheme } from '../../web/pages/frame.js';
import { Engine, isAvailable } from './engine.js';
import { projectAt } from './importing.js';
import { setUpLesson } from './lesson.js';
import { attempt, notify, onClick } from './notices.js';
import { Projects } from './projects.js';
import { translate } from './translation.js';
import { setUpViews, showFirstView, showView } from './views.js';
import { World } from './world.js';

/** @import { CodePane } from './code.js' */
/** @import { Project } from './project.js' */

/** @type {Project | null} */
let project = null;
/** The editor is downloaded when it is first needed. @type {Promise<CodePane> | undefined} */
let codePane;
const world = new World(() => project?.files ?? new Map());
const archiver = new Engine();
const query = new URLSearchParams(location.search);
const game = query.get('play');

/** @param {Project | null} next */
async function show(next) {
  project = next;
  showFirstView();
  if (!next) return world.open({ mode: 'classroom' });
  const pane = await (codePane ??= import('./code.js').then((module) => new module.CodePane(world)));
  if (project !== next) return;
  pane.open(next);
  world.open({ mode: 'prompt', path: pane.path });
}

/**
 * @param {string} path The zip's.
 * @param {string | null} program The file in it to run. Nothing runs the first program.
 */
async function play(path, program) {
  document.body.dataset.mode = 'game';
  showView('board');
  project = await projectAt(path, archiver);
  const programs = [...project.texts().keys()].filter((file) => file.endsWith('.wpgm'));
  if (program && !programs.includes(program)) {
    const list = programs.join(', ') || '–';
    throw new Error(pick(`${path} has no ${program}. Its programs: ${list}`, `${path} no tiene ${program}. Sus programas: ${list}`));
  }
  world.open({ mode: 'run', path: program ?? '' });
}

translate();
setUpTheme();
setUpConsole(world);
setUpBoard(world);
setUpDiagram(world);
setUpViews(world);
onClick('close-notice', () => notify(''));
if (game) {
  attempt(() => play(game, query.get('program')));
} else {
  setUpLesson(world);
  new Projects(archiver, show).follow();
  // On a phone it would bring the keyboard up over the lesson.
  if (matchMedia('(hover: hover)').matches) element('entry').focus();
}
isAvailable.catch(() =>
  notify(
    pick(
      "The engine couldn't be loaded. Reload the page, or try a newer browser.",
      'No se pudo cargar el motor. Recargá la página, o probá con un navegador más nuevo.',
    ),
  ),
);
