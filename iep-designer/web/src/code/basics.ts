// What every code editor has. None keeps a history, since undo belongs to the draft.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { dropCursor, keymap, tooltips } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], class: 'code-keyword' },
  { tag: [tags.string, tags.attributeValue], class: 'code-text' },
  { tag: [tags.number, tags.bool, tags.null], class: 'code-number' },
  { tag: [tags.standard(tags.name), tags.typeName, tags.attributeName], class: 'code-function' },
  { tag: [tags.comment, tags.processingInstruction, tags.angleBracket], class: 'code-comment' },
]);

export const BASICS = [
  syntaxHighlighting(COLOURS),
  bracketMatching(),
  closeBrackets(),
  dropCursor(),
  tooltips({ position: 'fixed' }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...lintKeymap]),
];
