/** @file Which view is showing: the diagram or the board, and on a phone the code in their stead. */

import { element } from '../../web/pages/frame.js';

/** @import { World } from './world.js' */

/** @param {string} view `side`, `diagram` or `board`. */
export function showView(view) {
  const state = document.body.dataset;
  state.view = view;
  if (view !== 'side') state.beside = view;
  for (const tab of element('views').children) tab.setAttribute('aria-current', String(tab.id === `show-${view}`));
}

/** @param {World} world */
export function setUpViews(world) {
  const views = [element('board-view'), element('diagram-view')];
  // A game stands still while nobody sees it.
  const tell = () => {
    const [board, diagram] = views.map((view) => !document.hidden && view.offsetWidth > 0);
    world.watch(board, diagram);
  };
  const observer = new ResizeObserver(tell);
  views.forEach((view) => observer.observe(view));
  document.addEventListener('visibilitychange', tell);

  world.onInvite = (view) => {
    showView(view);
    if (view === 'board') element('board').focus();
  };
  for (const view of ['side', 'diagram', 'board']) element(`show-${view}`).addEventListener('click', () => showView(view));
}

/** The view to start from: both panes where they fit, and else the side one. */
export function showFirstView() {
  showView('diagram');
  if (element('show-side').offsetWidth > 0) showView('side');
}
