import { useEffect, useRef } from 'react';
import uPlot from 'uplot';
import { compact } from '../ui/format';
import { PLOTTED_SECONDS, type Rate } from './useWatch';

// A canvas takes no colours from the style sheet, so these suit both themes.
const SERIES = [
  { key: 'events', label: 'Events/s', stroke: '#3b82f6', fill: '#3b82f622' },
  { key: 'alerts', label: 'Alerts/s', stroke: '#e5484d', fill: '#e5484d22' },
] as const;

const AXIS: uPlot.Axis = {
  stroke: '#7f8a9c',
  font: '11px system-ui',
  ticks: { show: false },
  grid: { stroke: '#7f8a9c26', width: 1 },
};

const OPTIONS: uPlot.Options = {
  width: 0,
  height: 0,
  legend: { show: false },
  cursor: { show: false },
  padding: [8, 20, 0, 0],
  scales: {
    x: { time: false, range: [-PLOTTED_SECONDS, 0] },
    y: { range: (_, __, most) => [0, Math.max(1, most * 1.1)] },
  },
  axes: [
    {
      ...AXIS,
      size: 22,
      incrs: [30, 60],
      values: (_, ticks) => ticks.map((tick) => (tick === 0 ? 'now' : `${tick} s`)),
    },
    { ...AXIS, size: 42, space: 28, values: (_, ticks) => ticks.map(compact) },
  ],
  series: [{}, ...SERIES.map(({ stroke, fill }) => ({ stroke, fill, width: 1.5, points: { show: false } }))],
};

export function RatePlot({ rates }: { rates: Rate[] }) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  useEffect(() => {
    if (!holder.current) return;
    const made = new uPlot(OPTIONS, [[], [], []], holder.current);
    const sizing = new ResizeObserver(([entry]) => entry && made.setSize(entry.contentRect));
    sizing.observe(holder.current);
    plot.current = made;
    return () => {
      sizing.disconnect();
      made.destroy();
    };
  }, []);
  useEffect(() => {
    const now = rates.at(-1)?.time ?? 0;
    plot.current?.setData([
      rates.map(({ time }) => time - now),
      ...SERIES.map(({ key }) => rates.map((rate) => rate[key])),
    ]);
  }, [rates]);
  return (
    <figure className="rate-plot">
      <figcaption>
        {SERIES.map(({ key, label, stroke }) => (
          <span key={key}>
            <span className="dot" style={{ background: stroke }} /> {label}{' '}
            <strong>{compact(Math.round((rates.at(-1)?.[key] ?? 0) * 10) / 10)}</strong>
          </span>
        ))}
      </figcaption>
      <div ref={holder} role="img" aria-label="Rates over the last two minutes" />
    </figure>
  );
}
