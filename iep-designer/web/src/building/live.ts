// Keeps the building on the page up to date.
import { EventSource } from 'eventsource';
import { create } from 'zustand';
import { applyTo, type Change, type Unit } from './changes';
import { fetchSigned, status } from './gateway';

interface Building {
  /** Null until the gateway has told how things stand. */
  units: ReadonlyMap<string, Unit> | null;
  connected: boolean;
  mayCommand: boolean;
}

export const useBuilding = create<Building>(() => ({ units: null, connected: false, mayCommand: false }));

const REDRAW_MILLIS = 50;
const RETRY_MILLIS = 3000;

/** @returns how to stop */
export function followBuilding(): () => void {
  const units = new Map<string, Unit>();
  let isWhole = false;
  let redraw: number | undefined;
  let retry: number | undefined;
  let source: EventSource;

  function hear(message: Change | { type: 'reset' | 'ready' }) {
    if ('unit' in message) applyTo(units, message);
    else isWhole = message.type === 'ready';
    if (message.type === 'reset') units.clear();
    redraw ??= setTimeout(() => {
      redraw = undefined;
      if (isWhole) useBuilding.setState({ units: new Map(units) });
    }, REDRAW_MILLIS);
  }

  function connect() {
    source = new EventSource(new URL('live', location.href), { fetch: fetchSigned });
    source.onmessage = ({ data }) => hear(JSON.parse(data as string) as Change);
    source.onopen = () => {
      useBuilding.setState({ connected: true });
      status().then(({ mayCommand }) => useBuilding.setState({ mayCommand }), console.warn);
    };
    source.onerror = () => {
      useBuilding.setState({ connected: false });
      // It dials again by itself, but not after a refusal, such as that of a gateway which is starting.
      if (source.readyState === source.CLOSED) retry = setTimeout(connect, RETRY_MILLIS);
    };
  }

  connect();
  return () => {
    source.close();
    [redraw, retry].forEach(clearTimeout);
    useBuilding.setState(useBuilding.getInitialState());
  };
}
