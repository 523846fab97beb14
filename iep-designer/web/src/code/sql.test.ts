import { expect, test } from 'vitest';
import { completions } from './sql';

const SCOPE = {
  sources: [
    { name: 'Reads', columns: [{ name: 'bag tag', type: 'varchar' }] },
    { name: 'Known', columns: [{ name: 'flight', type: 'varchar' }] },
  ],
  params: ['limit'],
};

/** What would be written at the bar. */
const offered = (sql) =>
  completions(sql.replace('|', ''), sql.indexOf('|'), SCOPE).map(({ label, apply }) => apply ?? label);

test('after an alias come its source’s columns, even if FROM is further on', () => {
  expect(offered('SELECT r.| FROM Reads r, Known k')).toEqual(['"bag tag"', 'row_time', 'row_seq']);
  expect(offered('SELECT nothing.| FROM Reads')).toEqual([]);
});

test('after FROM come sources, and after ${ parameters', () => {
  expect(offered('SELECT * FROM |')).toEqual(['Reads', 'Known']);
  expect(offered('SELECT ${|')).toEqual(['limit']);
});

test('elsewhere come all columns, and the language’s words', () => {
  expect(offered('SELECT |')).toEqual(expect.arrayContaining(['flight', '"bag tag"', 'COUNT', 'CASE']));
});
