import { expect, test } from 'vitest';
import { applySplices } from '../xml/edit';
import { aliasesIn, renameInEpl, renameInSql } from './sqlNames';

test.each([
  ['SELECT Old.a FROM old', 'SELECT New.a FROM New'],
  ['SELECT * FROM A, "Old" o JOIN Old ON TRUE', 'SELECT * FROM A, New o JOIN New ON TRUE'],
  ['SELECT (SELECT 1 FROM Old) FROM A WHERE', 'SELECT (SELECT 1 FROM New) FROM A WHERE'],
  ["SELECT Old, 'Old.a' AS Old FROM Old -- FROM Old", "SELECT Old, 'Old.a' AS Old FROM New -- FROM Old"],
  ['SELECT Old.a FROM A Old, Old b', 'SELECT Old.a FROM A Old, New b'],
  ['SELECT EXTRACT(HOUR FROM Old) FROM Old', 'SELECT EXTRACT(HOUR FROM Old) FROM New'],
  ['SELECT a IS DISTINCT FROM Old FROM Old ORDER BY a, Old', 'SELECT a IS DISTINCT FROM Old FROM New ORDER BY a, Old'],
])('a rename turns %s into %s', (before, after) => {
  expect(applySplices(before, renameInSql(before, 'Old', 'New'))).toBe(after);
});

test('a name that needs quotes gets those of its language', () => {
  const query = 'select "Old", x.Old from Old';
  expect(applySplices(query, renameInSql(query, 'Old', 'a-b'))).toBe('select "Old", x.Old from "a-b"');
  expect(applySplices(query, renameInEpl(query, 'Old', 'a-b'))).toBe('select "Old", x.Old from `a-b`');
});

test('aliases are told from keywords', () => {
  expect(Object.fromEntries(aliasesIn('SELECT 1 FROM A AS X LEFT JOIN B y ON TRUE, C WHERE'))).toEqual({
    x: 'A',
    y: 'B',
  });
});
