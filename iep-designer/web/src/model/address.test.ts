import { expect, test } from 'vitest';
import { optionsOf, withOption } from './address';

test.each(['a&b=c', '100%', '%41', 'a+b é'])('the option value %s reads back', (value) => {
  expect(Object.fromEntries(optionsOf(withOption('jms:queue:q?user=u', 'password', value)))).toEqual({
    user: 'u',
    password: value,
  });
});

test('other options keep their order and spelling, and the last takes its ? along', () => {
  expect(withOption('file:f?a=%41&b=1&c=2', 'b', '3')).toBe('file:f?a=%41&b=3&c=2');
  expect(withOption('file:f?b=1', 'b', '')).toBe('file:f');
});
