// A graph as a picture that needs no style sheet, for documents and slides.
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Box, Point, Wire } from '../model/diagram';
import { BOX } from '../model/layout';
import { positionOf, takenSpots, type Sheet } from '../model/sheet';
import { curveOf } from './curve';
import { lookOf } from './look';

const COLOURS = { stream: '#2563eb', relation: '#8b3fd9', table: '#b06a00', end: '#5b6779' };
const CORNERS = { stream: 12, relation: 3, table: 3, end: BOX.height / 2 };
const MARGIN = 48;

export function pictureOf(sheet: Sheet): Blob {
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(<Picture sheet={sheet} />));
  const svg = new XMLSerializer().serializeToString(holder.firstElementChild ?? holder);
  root.unmount();
  return new Blob([svg], { type: 'image/svg+xml' });
}

function Picture({ sheet }: { sheet: Sheet }) {
  const spots = sheet.boxes.size > 0 ? takenSpots(sheet) : [{ x: 0, y: 0 }];
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const [width, height] = [Math.max(...xs) + BOX.width + MARGIN - x, Math.max(...ys) + BOX.height + MARGIN - y];
  return (
    <svg
      viewBox={`${x} ${y} ${width} ${height}`}
      width={width}
      height={height}
      fontFamily="system-ui, sans-serif"
      textAnchor="middle"
    >
      <title>{sheet.entry.name}</title>
      {Object.entries(COLOURS).map(([kind, colour]) => (
        <marker
          key={kind}
          id={kind}
          viewBox="0 0 8 8"
          refX={4}
          refY={4}
          markerWidth={9}
          markerHeight={9}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" fill={colour} />
        </marker>
      ))}
      <rect x={x} y={y} width={width} height={height} fill="#fff" />
      {sheet.wires.map((wire) => (
        <WirePicture key={wire.id} sheet={sheet} wire={wire} />
      ))}
      {[...sheet.boxes.values()].map((box) => (
        <BoxPicture key={box.id} box={box} at={positionOf(sheet, box)} />
      ))}
    </svg>
  );
}

function WirePicture({ sheet, wire }: { sheet: Sheet; wire: Wire }) {
  const [source, target] = [sheet.boxes.get(wire.source), sheet.boxes.get(wire.target)];
  if (!source || !target) return null;
  const { path } = curveOf(wire.role, positionOf(sheet, source), positionOf(sheet, target));
  const double = wire.kind === 'relation';
  const dashes = wire.role === 'lookup' || wire.role === 'table' ? '5 4' : undefined;
  return (
    <g fill="none">
      <path d={path} stroke={COLOURS[wire.kind]} strokeWidth={double ? 4.5 : 1.5} strokeDasharray={dashes} />
      <path d={path} stroke={double ? '#fff' : 'none'} strokeWidth={1.5} markerEnd={`url(#${wire.kind})`} />
    </g>
  );
}

function BoxPicture({ box, at }: { box: Box; at: Point }) {
  const { title, subtitle, kind } = lookOf(box);
  // A long name is set smaller, since a picture has no tooltip to show the rest.
  const size = (text: string, most: number) => Math.min(most, ((BOX.width - 16) * 1.65) / text.length);
  return (
    <g transform={`translate(${at.x} ${at.y})`}>
      <rect {...BOX} rx={CORNERS[kind]} fill="#fff" stroke={COLOURS[kind]} strokeWidth={1.5} />
      <text x={BOX.width / 2} y={21} fontSize={size(title, 13)} fontWeight={600} fill="#18202e">
        {title}
      </text>
      <text x={BOX.width / 2} y={37} fontSize={size(subtitle, 11)} fill={COLOURS.end}>
        {subtitle}
      </text>
    </g>
  );
}
