import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../api/client';

/** Work that the user starts, with whether it is under way and why it failed. */
export function useTask() {
  const [state, setState] = useState<{ busy: boolean; failure: string | null }>({ busy: false, failure: null });
  function run(task: () => Promise<unknown>): void {
    setState({ busy: true, failure: null });
    task().then(
      () => setState({ busy: false, failure: null }),
      (error: unknown) => setState({ busy: false, failure: messageOf(error) }),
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
