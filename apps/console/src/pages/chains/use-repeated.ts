import { useEffect, useRef } from 'preact/hooks';

/** Work that is slow, such as a search of a large scope, rests this many times as long as it ran. */
const REST_FACTOR = 5;

/**
 * Runs work of several calls whenever an input changes, and again after each rest while the tab is
 * in sight. The signal tells a run that its result is no longer wanted.
 */
export function useRepeated(
  everyMs: number,
  inputs: unknown[],
  work: (signal: AbortSignal) => Promise<void>,
  afterMs = 0,
): void {
  const latest = useRef(work);
  latest.current = work;
  useEffect(() => {
    const controller = new AbortController();
    const run = async (): Promise<void> => {
      const began = performance.now();
      await latest.current(controller.signal);
      const rest = Math.max(everyMs, REST_FACTOR * (performance.now() - began));
      if (!controller.signal.aborted) timer = setTimeout(poll, rest);
    };
    const poll = (): void => {
      if (document.hidden) timer = setTimeout(poll, everyMs);
      else void run();
    };
    let timer = setTimeout(() => void run(), afterMs);
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, inputs);
}
