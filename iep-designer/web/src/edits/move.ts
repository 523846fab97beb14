import { keepsPosition, type Point } from '../model/diagram';
import { tidyPositions, type Positions } from '../model/layout';
import type { Sheet } from '../model/sheet';
import { setAttributes, type Attributes, type Splice } from '../xml/edit';
import { spliced, type Change } from './change';

export function move(sheet: Sheet, positions: Positions): Change {
  const graph: Splice[] = [];
  const assembly: Splice[] = [];
  const guessed = new Map<string, Point>();
  for (const [id, at] of positions) {
    const box = sheet.boxes.get(id);
    if (box?.type === 'operator') graph.push(...setAttributes(box.element, coordinates(at)));
    else if (box && keepsPosition(box)) assembly.push(...box.routes.flatMap((r) => setAttributes(r, coordinates(at))));
    else guessed.set(id, at);
  }
  return { files: spliced(sheet, { graph, assembly }), guessed };
}

export function tidy(sheet: Sheet): Change {
  return move(sheet, tidyPositions(sheet));
}

export function coordinates({ x, y }: Point): Attributes {
  return { x: String(Math.round(x)), y: String(Math.round(y)) };
}
