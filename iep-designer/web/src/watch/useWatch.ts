import { useEffect, useState } from 'react';
import { graphs } from '../api/calls';
import type { Watch } from '../api/types';
import { poll } from '../state/polling';

export interface Rate {
  /** Seconds since 1970. */
  time: number;
  events: number;
  alerts: number;
}

interface Readings {
  watch?: Watch;
  /** The operator that `watch` has tapped. */
  tap?: string | null;
  rates: Rate[];
  error?: unknown;
}

const PAUSE_MS = 1000;
export const PLOTTED_SECONDS = 120;

/** Reads a running graph about once a second. */
export function useWatch(graph: string, tap: string | null): Readings {
  const [readings, setReadings] = useState<Readings>({ rates: [] });
  useEffect(
    () =>
      poll(PAUSE_MS, async (wanted) => {
        try {
          const watch = await graphs.watch(graph, tap);
          if (wanted()) setReadings((last) => ({ watch, tap, rates: withRate(last, watch) }));
        } catch (error) {
          if (wanted()) setReadings((last) => ({ ...last, error }));
        }
      }),
    [graph, tap],
  );
  return readings;
}

function withRate({ watch: before, rates }: Readings, now: Watch): Rate[] {
  const time = Date.parse(now.at) / 1000;
  const seconds = before ? time - Date.parse(before.at) / 1000 : 0;
  // A new tap brings a reading at once, and so short a stretch would only plot noise.
  if (!before || seconds < PAUSE_MS / 2000) return rates;
  const rate = (count: (watch: Watch) => number) => Math.max(0, count(now) - count(before)) / seconds;
  const recent = rates.filter((earlier) => earlier.time > time - PLOTTED_SECONDS);
  return [...recent, { time, events: rate(({ events }) => events), alerts: rate(alertCount) }];
}

export function alertCount({ outputs, operators }: Watch): number {
  return outputs.reduce((sum, name) => sum + (operators[name]?.count ?? 0), 0);
}
