import { useEffect, useRef } from 'react';
import type uPlot from 'uplot';
import { compact } from '../ui/format';
import { AXIS, LINE, plotIn } from '../ui/plot';
import { PLOTTED_SECONDS, type Rate } from './useWatch';

const SERIES = [
  { key: 'events', label: 'Events/s', stroke: '#3b82f6', fill: '#3b82f622' },
  { key: 'alerts', label: 'Alerts/s', stroke: '#e5484d', fill: '#e5484d22' },
] as const;

const OPTIONS: Partial<uPlot.Options> = {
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
  series: [{}, ...SERIES.map(({ stroke, fill }) => ({ ...LINE, stroke, fill }))],
};

export function RatePlot({ rates }: { rates: Rate[] }) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  useEffect(() => plotIn(holder.current, OPTIONS, plot), []);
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
