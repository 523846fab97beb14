import type { RefObject } from 'react';
import uPlot from 'uplot';

// A canvas takes no colours from the style sheet, so these suit both themes.
export const AXIS: uPlot.Axis = {
  stroke: '#7f8a9c',
  font: '11px system-ui',
  ticks: { show: false },
  grid: { stroke: '#7f8a9c26', width: 1 },
};

export const LINE: uPlot.Series = { width: 1.5, points: { show: false } };

/**
 * Puts an empty plot in an element, whose size it follows.
 *
 * @returns how to take it away
 */
export function plotIn(holder: HTMLElement | null, options: Partial<uPlot.Options>, plot: RefObject<uPlot | null>) {
  if (!holder) return undefined;
  const plain = { width: 0, height: 0, series: [], legend: { show: false }, cursor: { show: false } };
  const made = new uPlot({ ...plain, padding: [8, 20, 0, 0], ...options }, undefined, holder);
  const sizing = new ResizeObserver(([entry]) => entry && made.setSize(entry.contentRect));
  sizing.observe(holder);
  plot.current = made;
  return () => {
    sizing.disconnect();
    made.destroy();
  };
}
