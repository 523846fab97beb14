// The sheet as React Flow's nodes and edges. They carry no content, which each box reads for itself, and are reused
// while they are the same. So an edit redraws only the boxes that it changes.
import type { Edge, Node } from '@xyflow/react';
import { plainAddress } from '../model/address';
import type { Point, Wire } from '../model/diagram';
import { BOX } from '../model/layout';
import { nameOf } from '../model/rules';
import { positionOf, type Sheet } from '../model/sheet';

export type WireEdge = Edge<Pick<Wire, 'role' | 'kind'>, 'wire'>;

const NO_DATA = {};

export function nodeMaker(): (sheet: Sheet, selection: string[], dragged: ReadonlyMap<string, Point>) => Node[] {
  const reuse = reuser<Node>();
  return (sheet, selection, dragged) => {
    const selected = new Set(selection);
    return reuse(
      [...sheet.boxes.values()].map((box) => ({
        id: box.id,
        type: 'box',
        data: NO_DATA,
        position: dragged.get(box.id) ?? positionOf(sheet, box),
        selected: selected.has(box.id),
        ariaLabel: box.type === 'end' ? plainAddress(box.address) : box.name,
        ...BOX,
        measured: BOX,
      })),
    );
  };
}

export function edgeMaker(): (sheet: Sheet, selection: string[]) => WireEdge[] {
  const reuse = reuser<WireEdge>();
  return (sheet, selection) => {
    const selected = new Set(selection);
    const name = (id: string) => {
      const box = sheet.boxes.get(id);
      return box ? nameOf(box) : id;
    };
    return reuse(
      sheet.wires.map(({ id, source, target, role, kind }) => ({
        id,
        type: 'wire',
        source,
        target,
        sourceHandle: 'output',
        targetHandle: 'input',
        data: { role, kind },
        selected: selected.has(id),
        ariaLabel: `${name(source)} to ${name(target)}`,
      })),
    );
  };
}

function reuser<T>(): (fresh: T[]) => T[] {
  let known = new Map<string, T>();
  return (fresh) => {
    const before = known;
    known = new Map(
      fresh.map((item) => JSON.stringify(item)).map((key, i) => [key, before.get(key) ?? (fresh[i] as T)]),
    );
    return [...known.values()];
  };
}
