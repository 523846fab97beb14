import { useEffect, useEffectEvent, useState } from 'react';

/** Work that the user starts, with whether it is under way and why it failed. */
export function useTask() {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  function run(task: () => Promise<unknown>): void {
    setState({ busy: true });
    task().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error }),
    );
  }
  return { ...state, run };
}

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  /** While it loads again, the last value stays. */
  busy: boolean;
}

/** Loads again when the key changes, and ignores an answer that has been overtaken. */
export function useLoad<T>(key: unknown, load: () => Promise<T>): Loaded<T> {
  const [result, setResult] = useState<{ key: unknown; value?: T; error?: unknown }>();
  const start = useEffectEvent(load);
  useEffect(() => {
    let wanted = true;
    start().then(
      (value) => wanted && setResult({ key, value }),
      (error: unknown) => wanted && setResult({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return { value: result?.value, error: result?.error, busy: !result || result.key !== key };
}
