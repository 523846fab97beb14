import { diff3Merge } from 'node-diff3';

/** The changes of both sides to a common base. Where they touch, mine stand. */
export function mergeLines(mine: string, base: string, theirs: string): string {
  return diff3Merge(mine.split('\n'), base.split('\n'), theirs.split('\n'))
    .flatMap((region) => region.ok ?? region.conflict.a)
    .join('\n');
}
