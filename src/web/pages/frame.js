/** @file What every view needs from its page: its elements, its language, its theme and its bounds. */

/**
 * The element with an id, which the page must have.
 * @param {string} id
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * A new element that holds a text, which is never read as markup.
 * @param {string} tag
 * @param {string} text
 */
export function holding(tag, text, className = '') {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * The one of two texts that is in the page's language.
 * @param {string} english
 * @param {string} spanish
 */
export function pick(english, spanish) {
  return document.documentElement.lang === 'es' ? spanish : english;
}

/**
 * What this tab was asked to remember. A framed page may be denied any storage.
 * @param {string} key
 */
export function recall(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // Only a convenience is lost.
  }
}

/**
 * Has the browser save a file.
 * @param {BlobPart} contents
 * @param {string} type
 * @param {string} name
 */
export function download(contents, type, name) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The theme is the one last chosen in this tab, else dark if `--darkMode` says so, else the system's. */
export function setUpTheme() {
  const root = document.documentElement.dataset;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  root.theme = recall('theme') || root.theme || system;
  element('theme').addEventListener('click', () => {
    root.theme = root.theme === 'dark' ? 'light' : 'dark';
    remember('theme', root.theme);
  });
}

/**
 * If the limits cross, the upper one wins.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
