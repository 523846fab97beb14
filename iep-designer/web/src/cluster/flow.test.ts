import { expect, test } from 'vitest';
import { flowOf } from './flow';

const agent = (name, inputs, outputs) => ({ name, inputs, outputs });

test('agents share a topic, and each has its own file', () => {
  const { shapes, arrows } = flowOf({
    agents: [agent('a', ['dds:In'], ['dds:Mid', 'file:x.log']), agent('b', ['dds:Mid'], ['file:x.log', 'dds:In'])],
  });

  expect(shapes.map(({ label }) => label).sort()).toEqual(['In', 'Mid', 'a', 'b', 'file:x.log', 'file:x.log']);
  expect(new Set(shapes.map(({ x, y }) => `${x} ${y}`)).size).toBe(6);
  expect(arrows.map(({ points }) => points.length > 1)).toEqual(Array(6).fill(true));
});
