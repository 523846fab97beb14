// How boxes and wires are drawn, on the canvas and in an exported picture alike.
import { getBezierPath, Position } from '@xyflow/react';
import type { Kind } from '../api/types';
import { plainAddress } from '../model/address';
import type { Box, Point, Wire } from '../model/diagram';
import { BOX } from '../model/layout';
import { titleOf } from '../model/names';
import { attribute } from '../xml/tree';

export interface Look {
  title: string;
  subtitle: string;
  kind: Kind | 'end';
}

export function lookOf(box: Box): Look {
  if (box.type === 'end') {
    return { title: plainAddress(box.address), subtitle: box.form?.title ?? 'Route', kind: 'end' };
  }
  const settings = (box.form?.options ?? [])
    .filter(({ name, required }) => required && name !== 'name' && name !== 'input')
    .map(({ name }) => attribute(box.element, name));
  const subtitle = [titleOf(box.element.name), ...settings].filter(Boolean).join(' · ');
  return { title: box.name || '(no name)', subtitle, kind: box.form?.gives ?? 'stream' };
}

export interface Curve {
  path: string;
  middle: Point;
}

/** What drives a box comes in at its top, and what it consults at its nearer side. The points are top left corners. */
export function curveOf(role: Wire['role'], source: Point, target: Point): Curve {
  const side = source.x < target.x ? Position.Left : Position.Right;
  const end =
    role === 'lookup'
      ? { x: target.x + (side === Position.Left ? -ARROW_GAP : BOX.width + ARROW_GAP), y: target.y + BOX.height / 2 }
      : { x: target.x + BOX.width / 2, y: target.y - ARROW_GAP };
  const [path, x, y] = getBezierPath({
    sourceX: source.x + BOX.width / 2,
    sourceY: source.y + BOX.height,
    sourcePosition: Position.Bottom,
    targetX: end.x,
    targetY: end.y,
    targetPosition: role === 'lookup' ? side : Position.Top,
  });
  return { path, middle: { x, y } };
}

const ARROW_GAP = 5;
