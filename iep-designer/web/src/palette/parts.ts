import type { Catalogue } from '../api/types';
import { isBinding, type Part } from '../edits/add';
import { titleOf } from '../model/names';

/** The type of what is dragged out of the palette. */
export const DRAGGED_PART = 'application/x-carousel-part';

const BINDING_GROUPS = { in: 'Receive from', out: 'Send to' };

export function partsOf({ operators, bindings }: Catalogue): Part[] {
  return [...operators, ...bindings.toSorted((a, b) => a.direction.localeCompare(b.direction))];
}

export function titleOfPart(part: Part): string {
  return isBinding(part) ? part.title : titleOf(part.name);
}

export function groupOf(part: Part): string {
  return isBinding(part) ? BINDING_GROUPS[part.direction] : part.family;
}

export function keyOfPart(part: Part): string {
  return isBinding(part) ? `${part.direction}-${part.prefix}` : part.name;
}

/** The parts that have every word, with matches in the title before those in the help. */
export function search(parts: Part[], query: string): Part[] {
  const phrase = query.trim().toLowerCase().replaceAll('-', ' ');
  const has = (text: string) => phrase.split(/\s+/).every((word) => text.toLowerCase().includes(word));
  const rank = (part: Part) => {
    const title = titleOfPart(part);
    const tests = [
      title.toLowerCase() === phrase,
      title.toLowerCase().startsWith(phrase),
      has(title),
      has(`${title} ${groupOf(part)}`),
      has(`${title} ${part.help}`),
    ];
    return tests.indexOf(true);
  };
  return parts.filter((part) => rank(part) >= 0).toSorted((a, b) => rank(a) - rank(b));
}

/** What it takes and gives, in a few words. */
export function flowOf(part: Part): string {
  if (isBinding(part)) return part.prefix + (part.path?.example ?? '');
  const takes = part.takes && (part.takes.several ? `${part.takes.kind}s` : `a ${part.takes.kind}`);
  return takes ? `Takes ${takes}, gives a ${part.gives}` : `Gives a ${part.gives}`;
}
