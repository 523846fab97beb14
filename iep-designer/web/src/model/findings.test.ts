import { expect, test } from 'vitest';
import { locate } from './findings';

const GRAPH = `<graph>
  <pattern name="Heat" within="soon">
    <step name="a"/>
    <step name="b">
      x &lt; wrong
    </step>
  </pattern>
</graph>`;

const at = (line, column) => locate({ location: { file: 'graph.xml', line, column }, message: '' }, GRAPH);

test('a place in an attribute names the box and the field', () => {
  expect(at(2, 33)).toMatchObject({ boxes: ['op:heat'], part: null, option: 'within', code: null });
});

test('a place in a step’s code is counted without margin and entities', () => {
  expect(at(5, 14)).toMatchObject({ part: 1, code: { text: 'x < wrong', offset: 4 } });
});

test('a problem with no place belongs to no box', () => {
  expect(at(0, 0).boxes).toEqual([]);
});
