// Where boxes go. Data flows down the page, which suits boxes that are wide enough for their names.
import { Graph, layout } from '@dagrejs/dagre';
import type { Box, Diagram, Point } from './diagram';

export type Positions = ReadonlyMap<string, Point>;

export const BOX = { width: 216, height: 48 };
export const GRID = 8;

const GAP = { across: 40, down: 48 };

/** A position for every box, from the wires alone. */
export function tidyPositions({ boxes, wires }: Diagram): Positions {
  const graph = new Graph().setGraph({ nodesep: GAP.across, ranksep: GAP.down, edgesep: GAP.across / 2 });
  const centres = new Map([...boxes.keys()].map((id) => [id, { ...BOX, x: 0, y: 0 }]));
  centres.forEach((centre, id) => graph.setNode(id, centre));
  const flow = wires.filter(({ role }) => role === 'input' || role === 'route');
  // Look-ups reach far and close loops. They count only to give a place to a box that has no other wire.
  const placed = new Set(flow.flatMap(({ source, target }) => [source, target]));
  for (const { source, target, role } of flow) graph.setEdge(source, target, { weight: role === 'input' ? 4 : 1 });
  for (const { source, target, role } of wires) {
    const places = role === 'lookup' && !placed.has(source);
    if (places) placed.add(source);
    if (places || (role === 'table' && !feeds(wires, target, source))) graph.setEdge(source, target, { weight: 1 });
  }
  layout(graph);
  return new Map([...centres].map(([id, { x, y }]) => [id, snap({ x: x - BOX.width / 2, y: y - BOX.height / 2 })]));
}

/** Adds a position for each box that has none, neither in its XML nor from before. */
export function placeNewcomers(diagram: Diagram, before: Positions): Positions {
  const boxes = [...diagram.boxes.values()];
  const newcomers = boxes.filter((box) => !box.at && !before.has(box.id));
  if (newcomers.length === 0) return before;

  const found = new Map(before);
  const known = (box: Box | undefined) => box && (box.at ?? found.get(box.id));
  const tidy = newcomers.length * 2 > boxes.length ? tidyPositions(diagram) : null;
  const nextToNeighbour = (id: string): Point | undefined => {
    for (const { source, target } of diagram.wires) {
      const neighbour = known(diagram.boxes.get(id === target ? source : id === source ? target : ''));
      if (neighbour) return id === target ? below(neighbour) : above(neighbour);
    }
    return undefined;
  };
  const taken = boxes.flatMap((box) => known(box) ?? []);
  for (const { id } of newcomers) {
    const at = freeSpot(tidy?.get(id) ?? nextToNeighbour(id) ?? { x: 0, y: 0 }, taken);
    found.set(id, at);
    taken.push(at);
  }
  return found;
}

export function below({ x, y }: Point): Point {
  return { x, y: y + BOX.height + GAP.down };
}

export function above({ x, y }: Point): Point {
  return { x, y: y - BOX.height - GAP.down };
}

/** The first place, from the wanted one to the right, where a box overlaps no other. */
export function freeSpot(wanted: Point, taken: readonly Point[]): Point {
  const at = snap(wanted);
  const inTheWay = () => taken.find((other) => overlap(at, other));
  for (let other = inTheWay(); other; other = inTheWay()) at.x = other.x + BOX.width + GAP.across;
  return at;
}

export function anyOverlap(spots: readonly Point[]): boolean {
  return spots.some((one, index) => spots.slice(0, index).some((other) => overlap(one, other)));
}

export function snap({ x, y }: Point): Point {
  return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
}

/** Whether a chain of wires leads from one box to another. */
export function feeds(wires: Diagram['wires'], from: string, to: string): boolean {
  const targets = new Map<string, string[]>();
  for (const { source, target } of wires) targets.set(source, [...(targets.get(source) ?? []), target]);
  const reached = new Set([from]);
  for (const id of reached) targets.get(id)?.forEach((target) => reached.add(target));
  return reached.has(to);
}

function overlap(one: Point, other: Point): boolean {
  return Math.abs(one.x - other.x) < BOX.width + GRID && Math.abs(one.y - other.y) < BOX.height + GRID;
}
