import { expect, test } from 'vitest';
import { applyTo, byRoom, isOnline } from './changes';

function building(...changes) {
  const units = new Map();
  changes.forEach((change) => applyTo(units, { at: '2026-01-01T08:00:00Z', properties: [], ...change }));
  return units;
}

const present = (unit, room) => [
  { type: 'announced', unit, room },
  { type: 'presence', unit, online: true },
];

test('a unit keeps its values when it describes itself again', () => {
  const units = building(
    ...present('a', 'Hall'),
    { type: 'update', unit: 'a', property: 'light', value: true },
    { type: 'announced', unit: 'a', room: 'Lab' },
  );
  expect(units.get('a')).toMatchObject({ room: 'Lab', online: true });
  expect(units.get('a').latest.get('light').value).toBe(true);
});

test('a remote unit is offline while its gateway is', () => {
  const units = building(...present('north'), ...present('north:a', 'Hall'));
  expect(isOnline(units, units.get('north:a'))).toBe(true);
  applyTo(units, { type: 'presence', unit: 'north', online: false, at: '' });
  expect(isOnline(units, units.get('north:a'))).toBe(false);
});

test('rooms come in the order that people count in', () => {
  const units = building(
    ...present('x'),
    ...present('b', 'Room 10'),
    ...present('c', 'Room 9'),
    ...present('n:a', 'Hall'),
  );
  expect(byRoom(units.values()).map(([room]) => room)).toEqual(['n · Hall', 'Room 9', 'Room 10', 'No room']);
});
