/**
 * Lets concurrent requests share one version check. A request only ever joins a check that has not
 * started yet, so the answer reflects every write that was committed before the request arrived.
 */
export function sharedCheck<T, Argument>(
  check: (argument: Argument) => Promise<T>,
  /** A check that hangs holds up the next one for no longer than this. */
  overlapMs = 25,
): (argument: Argument) => Promise<T> {
  let next: Promise<T> | undefined;
  let running: Promise<unknown> | undefined;

  const turn = (): Promise<void> =>
    new Promise((resolve) => {
      if (!running) return void setImmediate(resolve);
      const timer = setTimeout(resolve, overlapMs);
      void running.then(() => {
        clearTimeout(timer);
        resolve();
      });
    });

  return (argument) =>
    (next ??= turn().then(() => {
      next = undefined;
      const result = check(argument);
      const finish = (): void => {
        if (running === settled) running = undefined;
      };
      const settled: Promise<void> = result.then(finish, finish);
      running = settled;
      return result;
    }));
}
