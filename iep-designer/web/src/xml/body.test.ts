import { describe, expect, test } from 'vitest';
import { readBody, writeBody } from './body';
import { applySplices } from './edit';
import { parseXml } from './tree';

const written = (source, code) => applySplices(source, writeBody(parseXml(source), code));

test('code is read without its margin, and knows where each character stood', () => {
  const source = '<q>\n    SELECT a\n      FROM b &lt; <![CDATA[c]]>\n  </q>';
  const { code, offsets } = readBody(parseXml(source));
  expect(code).toBe('SELECT a\n  FROM b < c');
  expect(offsets[code.indexOf('FROM')]).toBe(source.indexOf('FROM'));
  expect(offsets.at(-1)).toBe(source.indexOf('c]]'));
});

test('a change to one line leaves the others, in the manner that the file had', () => {
  for (const [before, after] of [
    ['<q>\n\t\ta &lt; 1\n\t\tb\n</q>', '<q>\n\t\ta &lt; 1\n\t\tc\n</q>'],
    ['<q><![CDATA[\n  a < 1\n  b\n]]></q>', '<q><![CDATA[\n  a < 1\n  c\n]]></q>'],
  ]) {
    expect(written(before, 'a < 1\nc')).toBe(after);
  }
});

describe.each([
  '<q/>',
  '<q></q>',
  '<q>old</q>',
  '<q>a &lt; b</q>',
  '<q><![CDATA[old]]></q>',
  '<q>\n  <column/>\n  old\n</q>',
  '<q>\n  old\n  <!-- amid -->\n  older\n  <column/>\n</q>',
])('written into %j', (source) => {
  test.each(['', 'x', "a < b AND c = '&amp; ]]> </q>'", 'a\n\n  b\nc', "'é😀'"])('%j reads back', (code) => {
    const after = written(source, code);
    expect(readBody(parseXml(after)).code).toBe(code);
    expect(after.match(/<column\/>|<!-- amid -->/g)).toEqual(source.match(/<column\/>|<!-- amid -->/g));
  });
});
