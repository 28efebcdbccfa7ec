/** @file `wlk lsp` under headless Neovim. */

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { folderWith } from '../wlk.js';
import { FILES } from './project.js';

test('a problem appears, a fix is applied, a message completes and the tests run', (t) => {
  const manual = fs.readFileSync(path.join(import.meta.dirname, '../../../docs/editors.md'), 'utf8');
  const cwd = folderWith({ ...FILES, 'setup.lua': manual.match(/```lua\n([^]*?)```/)[1] });
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  const env = { ...process.env, WLK_LANG: 'en', PATH: path.dirname(process.env.WLK) + path.delimiter + process.env.PATH };
  const ran = spawnSync('nvim', ['--clean', '--headless', '-l', path.join(import.meta.dirname, 'neovim.lua')], { cwd, env, encoding: 'utf8' });
  assert.match(ran.stdout, /all went well/, ran.stderr);
});
