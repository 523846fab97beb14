import { expect, test } from 'vitest';
import { applySplices, insertChildren, newElement, removeElement, setAttributes } from './edit';
import { attribute, parseXml } from './tree';

const edited = (source, make) => applySplices(source, [make(parseXml(source))].flat());

test('an attribute changes within its own quotes, and its neighbours stay as written', () => {
  expect(edited(`<a  p = 'old'\n   q="&#65;"/>`, (a) => setAttributes(a, { p: 'new', q: 'A' }))).toBe(
    `<a  p = 'new'\n   q="&#65;"/>`,
  );
});

test('a new attribute goes before the position, and an input straight after the name', () => {
  expect(edited('<a name="n" p="1" x="0" y="0"/>', (a) => setAttributes(a, { size: '2', input: 'i' }))).toBe(
    '<a name="n" input="i" p="1" size="2" x="0" y="0"/>',
  );
});

test('a removed attribute takes its space along', () => {
  expect(edited('<a p="1"\n   q="2"/>', (a) => setAttributes(a, { q: null, absent: null }))).toBe('<a p="1"/>');
});

test.each([`"'`, '<b>&amp;</b>', 'é😀'])('the value %s reads back', (value) => {
  for (const source of ['<a/>', `<a p='1'/>`, '<a p="1"/>']) {
    expect(attribute(parseXml(edited(source, (a) => setAttributes(a, { p: value }))), 'p')).toBe(value);
  }
});

test('a child follows the last one’s comment, with its indentation and prefix', () => {
  const source = '<c:a>\n\t<c:b/> <!-- about b -->\n</c:a>';
  expect(edited(source, (a) => insertChildren(a, [newElement(a, 'd', {})]))).toBe(
    '<c:a>\n\t<c:b/> <!-- about b -->\n\t<c:d/>\n</c:a>',
  );
});

test('an element that closed itself opens for a child', () => {
  expect(edited('<a p="1" />', (a) => insertChildren(a, ['<b/>']))).toBe('<a p="1">\n  <b/>\n</a>');
});

test('a removed element takes its line only if nothing else is on it', () => {
  const source = '<a>\n  <b/>\n  <c/> <!-- stays -->\n</a>';
  expect(edited(source, (a) => a.children.map(removeElement))).toBe('<a>\n   <!-- stays -->\n</a>');
});

test.each(['', '<a>', '<a></b>', '<a/><b/>', '<a p="1/>', '<a>&</a>'])('%j is not well-formed', (source) => {
  expect(parseXml(source)).toBeNull();
});
