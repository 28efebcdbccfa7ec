/** @file Wollok's colours, comments and indentation in the editor. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { tags } from '@lezer/highlight';

/** @param {string} words */
const among = (words) => Object.fromEntries(words.split(' ').map((word) => [word, true]));

const parser = clike({
  name: 'wollok',
  keywords: among(
    'always and catch class const describe else if import inherits method mixin native new not object only or ' +
      'override package program property return self super test then throw try var',
  ),
  atoms: among('true false null'),
  multiLineStrings: true,
  indentStatements: false,
  dontAlignCalls: true,
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--keyword)' },
  { tag: [tags.number, tags.atom], color: 'var(--value)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
]);

export const wollok = [StreamLanguage.define(parser), syntaxHighlighting(colours)];
