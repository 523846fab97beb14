// How boxes are drawn, on the canvas and in an exported picture alike.
import type { Kind } from '../api/types';
import { optionsOf, plainAddress } from '../model/address';
import type { Box } from '../model/diagram';
import { titleOf } from '../model/names';
import { attribute } from '../xml/tree';

export interface Look {
  title: string;
  subtitle: string;
  kind: Kind | 'end';
}

export function lookOf(box: Box): Look {
  if (box.type === 'end') {
    const title =
      box.form?.path === null
        ? [...optionsOf(box.address).values()].join(' · ') || box.form.prefix
        : plainAddress(box.address).slice(box.form?.prefix.length);
    return { title, subtitle: box.form?.title ?? 'Route', kind: 'end' };
  }
  const settings = (box.form?.options ?? [])
    .filter(({ name, required }) => required && name !== 'name' && name !== 'input')
    .map(({ name }) => attribute(box.element, name));
  const subtitle = [titleOf(box.element.name), ...settings].filter(Boolean).join(' · ');
  return { title: box.name || '(no name)', subtitle, kind: box.form?.gives ?? 'stream' };
}
