import { expect, test } from 'vitest';
import { readSheet } from '../model/sheet';
import { copy, paste } from './clipboard';
import { connect } from './connect';
import { remove } from './remove';
import { renameGraph, renameOperator } from './rename';

const form = (name, more = {}) => ({ name, options: [], parts: [], body: null, tableUse: 'none', ...more });
const STREAM = { takes: { kind: 'stream', several: false }, gives: 'stream' };
const CATALOGUE = {
  graph: form('graph'),
  param: form('param'),
  bindings: [],
  operators: [
    form('input-stream', { takes: null, gives: 'stream', receives: true }),
    form('filter', { ...STREAM, options: [{ name: 'lookup' }], body: { ownSql: true, required: true } }),
    form('save-stream', { ...STREAM, tableUse: 'saves' }),
    form('table-input', { takes: null, gives: 'table', tableUse: 'reads' }),
  ],
};

function sheetOf(operators, routes = '', more = {}) {
  const files = {
    'assembly.xml': `<assembly>\n  <graph file="g.xml"/>${routes}\n</assembly>`,
    'g.xml': `<graph name="g">\n${operators.map((line) => `  ${line}\n`).join('')}</graph>`,
    ...more,
  };
  return readSheet(CATALOGUE, files, 0, new Map());
}

const INPUT = '<input-stream name="In"/>';

test('a first wire gives a filter a query that works, and a table’s wire is a look-up', () => {
  const sheet = sheetOf([INPUT, '<table-input name="T"/>', '<filter name="F"/>']);
  expect(connect(sheet, 'op:in', 'op:f').files['g.xml']).toContain(
    'input="In">\n    SELECT *\n    FROM In\n  </filter>',
  );
  expect(connect(sheet, 'op:t', 'op:f').files['g.xml']).toContain('<filter name="F" lookup="T"/>');
});

test('a graph may loop through a table, and only so', () => {
  const sheet = sheetOf([
    '<filter name="A"/>',
    '<save-stream name="S" input="A" table="t"/>',
    '<table-input name="T" table="t"/>',
  ]);
  expect(() => connect(sheet, 'op:s', 'op:a')).toThrow('A feeds S, and a graph may loop only through a table.');
  expect(connect(sheet, 'op:t', 'op:a').files['g.xml']).toContain('lookup="T"');
});

test('a binding outlives its operator, with its options, and can be wired again', () => {
  const sheet = sheetOf([INPUT, '<input-stream name="Other"/>'], '<route from="jms:q?user=u" to="iep:g/In"/>');
  const loose = readSheet(CATALOGUE, remove(sheet, ['op:in']).files, 0, new Map());
  expect(loose.wires).toEqual([]);
  expect(connect(loose, 'in:jms:q?user=u', 'op:other').files['assembly.xml']).toBe(
    sheet.files['assembly.xml'].replace('g/In', 'g/Other'),
  );
});

test('new names follow into routes and into other graphs', () => {
  const sheet = sheetOf([INPUT], '<route from="iep:h/In" to="iep:g/in"/>', {
    'h.xml': '<graph><invoke-stream graph="g" to="In"/></graph>',
  });
  const { files } = renameOperator(sheet, sheet.operators[0], 'Reads');
  expect(files['assembly.xml']).toContain('from="iep:h/In" to="iep:g/Reads"');
  expect(files['h.xml']).toContain('graph="g" to="Reads"');
  expect(renameGraph(sheet, 'belt').files['h.xml']).toContain('graph="belt" to="In"');
});

test('a name that is taken, in any case, is refused', () => {
  const sheet = sheetOf([INPUT, '<filter name="F"/>']);
  expect(() => renameOperator(sheet, sheet.operators[1], 'IN')).toThrow('The name IN is taken.');
});

test('copies bring their parameters, and refer to each other under free names', () => {
  const source = sheetOf([
    '<param name="used"/>',
    '<param name="unused"/>',
    '<input-stream name="In" x="100" y="100"/>',
    '<filter name="F" input="In" x="100" y="200">SELECT ${used} FROM In</filter>',
  ]);
  const { files } = paste(sheetOf([INPUT]), copy(source, ['op:in', 'op:f']), { x: 8, y: 0 });
  expect(files['g.xml']).toBe(
    sheetOf([
      INPUT,
      '<param name="used"/>',
      '<input-stream name="In2" x="8" y="0"/>',
      '<filter name="F" input="In2" x="8" y="100">SELECT ${used} FROM In2</filter>',
    ]).files['g.xml'],
  );
});

test('text that holds no operators is not pasted', () => {
  expect(() => paste(sheetOf([]), '<p>Hello</p>', { x: 0, y: 0 })).toThrow('holds no operators');
});
