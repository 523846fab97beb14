// The way that a wire takes, on the canvas and in an exported picture alike.
import { getBezierPath, getSmoothStepPath, Position } from '@xyflow/react';
import type { Point, Wire } from '../model/diagram';
import { BOX } from '../model/layout';

export interface Curve {
  path: string;
  middle: Point;
}

const ARROW_GAP = 5;
const BEND = 18;

/** What drives a box comes in at its top, and what it consults at its nearer side. The points are top left corners. */
export function curveOf(role: Wire['role'], source: Point, target: Point): Curve {
  const from = { sourceX: source.x + BOX.width / 2, sourceY: source.y + BOX.height, sourcePosition: Position.Bottom };
  const to = role === 'lookup' ? sideOf(target, from.sourceX) : topOf(target, BOX.width / 2);
  const [path, x, y] =
    to.targetY > from.sourceY
      ? getBezierPath({ ...from, ...to })
      : getSmoothStepPath({ ...from, ...to, centerX: lane(source, target), offset: BEND, borderRadius: BEND });
  return { path, middle: { x, y } };
}

/** A source straight above has no nearer side, and comes in beside the input. */
function sideOf(box: Point, sourceX: number) {
  const targetY = box.y + BOX.height / 2;
  if (sourceX < box.x - BEND) return { targetX: box.x - ARROW_GAP, targetY, targetPosition: Position.Left };
  if (sourceX > box.x + BOX.width + BEND) {
    return { targetX: box.x + BOX.width + ARROW_GAP, targetY, targetPosition: Position.Right };
  }
  return topOf(box, BOX.width * (sourceX < box.x + BOX.width / 2 ? 0.25 : 0.75));
}

function topOf(box: Point, inset: number) {
  return { targetX: box.x + inset, targetY: box.y - ARROW_GAP, targetPosition: Position.Top };
}

/** Where a wire climbs: between the boxes if there is room, and otherwise to the right of both. */
function lane(source: Point, target: Point): number {
  const [left, right] = [Math.min(source.x, target.x), Math.max(source.x, target.x)];
  return right - left > BOX.width + BEND ? (left + BOX.width + right) / 2 : right + BOX.width + BEND;
}
