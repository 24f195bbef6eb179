/**
 * Lets concurrent callers share a check. Each gets the result of a run that started after it asked,
 * so at most one run is under way and one more is waiting.
 */
export function sharedCheck<Result>(check: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<Result> | undefined;
  let waiting: Promise<Result> | undefined;
  const start = (): Promise<Result> => {
    waiting = undefined;
    running = check().finally(() => (running = undefined));
    return running;
  };
  return () => waiting ?? (running ? (waiting = running.then(start, start)) : start());
}
