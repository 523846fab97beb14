/**
 * Runs a task again and again, until the result is called. The pause starts when the task ends, and a hidden page
 * rests, so a slow browser or server only gets fewer readings.
 */
export function poll(pauseMs: number, task: (wanted: () => boolean) => Promise<void>): () => void {
  let stopped = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const round = async () => {
    if (!document.hidden) await task(() => !stopped);
    if (!stopped) timer = setTimeout(() => void round(), pauseMs);
  };
  void round();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
