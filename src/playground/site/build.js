/** @file `node build.js FOLDER` puts the site together there, once `generated` has the engine and its bindings. */

import fs from 'node:fs';
import path from 'node:path';
import process from 'node:process';
import { build } from 'esbuild';

const here = import.meta.dirname;
const repository = path.join(here, '../../..');
const pages = path.join(repository, 'src/web/pages');
const site = path.resolve(process.argv[2]);

/** @param {string[]} parts */
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

/** The entries of each numbered part of the lesson, but for those that need a disk. */
function lesson() {
  const parts = read(repository, 'docs/teaching.md').split(/^## /m).filter((part) => /^\d\. /.test(part));
  return parts.map((part) => [...part.matchAll(/^wlk> (?!:save)(.*)$/gm)].map(([, entry]) => entry));
}

function examples() {
  const demos = fs.readdirSync(path.join(repository, 'examples/demos')).filter((name) => name.endsWith('.wlk'));
  return { exercises: ['pepita', 'hector', 'jack'], demos: demos.map((name) => path.basename(name, '.wlk')).sort() };
}

/**
 * `{{name}}` stands for one of the served pages' parts. Their links lead to each other, and here there is one page.
 * @param {string} html
 * @returns {string}
 */
function assembled(html) {
  return html.replace(/{{([\w-]+)}}/g, (_, name) => (name.endsWith('-links') ? '' : assembled(read(pages, `${name}.html`))));
}

fs.writeFileSync(path.join(here, 'generated/lesson.json'), JSON.stringify(lesson()));
fs.writeFileSync(path.join(here, 'generated/examples.json'), JSON.stringify(examples()));
fs.rmSync(site, { recursive: true, force: true });
await build({
  absWorkingDir: here,
  entryPoints: ['main.js', 'worker.js', 'main.css'],
  outdir: site,
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.svg': 'dataurl' },
});
fs.writeFileSync(path.join(site, 'index.html'), assembled(read(here, 'index.html')));
fs.copyFileSync(path.join(here, 'generated/wlk_bg.wasm'), path.join(site, 'wlk.wasm'));
fs.copyFileSync(path.join(pages, 'icon.svg'), path.join(site, 'icon.svg'));
