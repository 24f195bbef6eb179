import type { Deadline } from '@hintgate/protocol';

/** Whether `work` ended in time. It goes on either way, and its failure is passed on. */
export function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, false);
    void work.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
  });
}

/** For what follows a durable write, and so must not make the request run out of time. */
export function afterWrite(deadline: Deadline, work: Promise<unknown>): Promise<boolean> {
  return endsWithin(deadline.remainingMs / 2, work);
}
