import { BaseEdge, useInternalNode, type EdgeProps } from '@xyflow/react';
import { memo } from 'react';
import { plainAddress } from '../model/address';
import { sameName } from '../model/names';
import { sheetOf, useEditor } from '../state/editor';
import { useOverlay } from '../state/workbench';
import { classes, compact } from '../ui/format';
import { attribute } from '../xml/tree';
import { curveOf } from './curve';
import type { WireEdge } from './elements';

export const WireView = memo(function WireView({ id, source, target, data }: EdgeProps<WireEdge>) {
  const [from, to] = [useInternalNode(source), useInternalNode(target)];
  const count = useCount(id, source, target, data?.role);
  const step = useOverlay((overlay) => overlay.step);
  if (!from || !to || !data) return null;
  const { path, middle } = curveOf(data.role, from.internals.positionAbsolute, to.internals.positionAbsolute);
  const label = count === undefined || (step && count === 0) ? '' : compact(count);
  const width = 14 + 7 * label.length;
  return (
    <g className={classes('wire', data.kind, `role-${data.role}`, step && (label ? 'flowing' : 'idle'))}>
      <BaseEdge path={path} />
      <path className="wire-core" d={path} markerEnd={`url(#arrow-${data.kind})`} />
      {label && (
        <g className="wire-count" transform={`translate(${middle.x} ${middle.y})`}>
          <rect x={-width / 2} y={-9} width={width} height={18} rx={9} />
          <text>{label}</text>
        </g>
      )}
    </g>
  );
});

/** How many rows have passed. Nothing passes a look-up, and a route keeps a count of its own. */
function useCount(id: string, source: string, target: string, role: string | undefined): number | undefined {
  const [from, to] = (['from', 'to'] as const).map((side) => routeEnd(id, role, side));
  return useOverlay(({ figures, routes }) => {
    if (role === 'lookup') return undefined;
    const route = routes.find(
      (one) => sameName(plainAddress(one.from), from ?? '') && sameName(plainAddress(one.to), to ?? ''),
    );
    if (route) return route.delivered;
    return role === 'route' && (routes.length > 0 || figures.has(target)) ? undefined : figures.get(source)?.count;
  });
}

function routeEnd(id: string, role: string | undefined, side: 'from' | 'to'): string {
  const route = role === 'route' && sheetOf(useEditor.getState())?.wires.find((wire) => wire.id === id)?.route;
  return route ? plainAddress(attribute(route, side)) : '';
}

export function Arrowheads() {
  return (
    <svg className="arrowheads" aria-hidden>
      {['stream', 'relation', 'table'].map((kind) => (
        <marker
          key={kind}
          id={`arrow-${kind}`}
          className={kind}
          viewBox="0 0 8 8"
          refX={6}
          refY={4}
          markerWidth={9}
          markerHeight={9}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
      ))}
    </svg>
  );
}
