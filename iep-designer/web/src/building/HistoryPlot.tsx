import { useEffect, useRef, useState } from 'react';
import uPlot from 'uplot';
import { Notice } from '../ui/Notice';
import { AXIS, LINE, plotIn } from '../ui/plot';
import { Tabs } from '../ui/Tabs';
import { useLoad } from '../ui/useTask';
import type { Point, Property } from './changes';
import { valuesSince } from './gateway';

const MINUTE = 60_000;
const SPANS = { '5 min': 5 * MINUTE, Hour: 60 * MINUTE, Day: 24 * 60 * MINUTE, Week: 7 * 24 * 60 * MINUTE };
const POINTS = 600;

interface Props {
  unit: string;
  property: Property;
  latest: Point | undefined;
}

export function HistoryPlot({ unit, property: { name, type, actuator }, latest }: Props) {
  const [span, setSpan] = useState(SPANS['5 min']);
  const apart = span / POINTS;
  // The history is read again only when there is room in the plot for another point.
  const key = `${span} ${Math.floor(Date.parse(latest?.at ?? '') / apart)}`;
  const { value: past, error } = useLoad(key, () => valuesSince(unit, name, Date.now() - span, apart));
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  useEffect(() => plotIn(holder.current, optionsFor(type === 'boolean', actuator), plot), [type, actuator]);
  useEffect(() => {
    const before = (past ?? []).filter(({ at }) => !latest || at < latest.at);
    const points = [...before, ...(latest ? [latest] : [])].map(
      ({ at, value }) => [Date.parse(at), Number(value)] as const,
    );
    const end = Math.max(Date.now(), points.at(-1)?.[0] ?? 0);
    // An actuator stays as it was set.
    if (actuator && latest) points.push([end, Number(latest.value)]);
    plot.current?.setData([points.map(([time]) => time), points.map(([, value]) => value)]);
    plot.current?.setScale('x', { min: end - span, max: end });
  }, [past, latest, span, actuator]);
  return (
    <div className="history">
      <div ref={holder} role="img" aria-label={`History of ${name}`} />
      {error instanceof Error && <Notice tone="bad">{error.message}</Notice>}
      <Tabs
        label="Stretch"
        look="segments"
        tabs={Object.entries(SPANS).map(([content, value]) => ({ content, value }))}
        chosen={span}
        onChoose={setSpan}
      />
    </div>
  );
}

function optionsFor(isTruth: boolean, actuator: boolean): Partial<uPlot.Options> {
  const words = actuator ? ['Off', 'On'] : ['No', 'Yes'];
  const clock = (time: number, axisSpan: number) =>
    new Date(time).toLocaleString(undefined, axisSpan > 2 * SPANS.Day ? { weekday: 'short' } : { timeStyle: 'short' });
  return {
    ms: 1,
    scales: { y: isTruth ? { range: [-0.1, 1.1] } : {} },
    axes: [
      {
        ...AXIS,
        size: 22,
        space: 64,
        values: (plot, ticks) =>
          ticks.map((tick) => clock(tick, (plot.scales.x?.max ?? 0) - (plot.scales.x?.min ?? 0))),
        incrs: [1, 5, 15, 30, 120, 360, 720, 1440, 2880].map((minutes) => minutes * MINUTE),
      },
      { ...AXIS, size: 42, space: 24, ...(isTruth && { splits: [0, 1], values: words }) },
    ],
    series: [
      {},
      { ...LINE, stroke: '#3b82f6', ...((isTruth || actuator) && { paths: uPlot.paths.stepped?.({ align: 1 }) }) },
    ],
  };
}
