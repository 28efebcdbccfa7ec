/** @file The rules for all of the repository's JavaScript. Paths are from its root, where `.ci/browser` runs. */

import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  { ignores: ['target/', '**/generated/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...MARKUP.map((property) => ({ property, message: 'Text is never markup.' }))],
    },
  },
  { files: ['tests/**', '**/build.js', 'src/vscode/**'], languageOptions: { globals: globals.node } },
];
