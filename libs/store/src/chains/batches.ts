import { HintgateError } from '@hintgate/protocol';

const MOST_JOBS = 64;

interface Waiting<Context> {
  job: (context: Context) => Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

type Transact<Context> = (work: (context: Context) => Promise<void>) => Promise<unknown>;

/**
 * Runs the jobs that wait for one key in one transaction, so that they share its lock and its flush.
 * A job that throws a HintgateError must have written nothing: it alone fails.
 */
export class Batches<Context> {
  private readonly queues = new Map<string, Waiting<Context>[]>();

  run<T>(
    key: string,
    transact: Transact<Context>,
    job: (context: Context) => Promise<T>,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      const waiting = { job, resolve, reject } as Waiting<Context>;
      const queue = this.queues.get(key);
      if (queue) queue.push(waiting);
      else void this.drain(key, [waiting], transact);
    });
  }

  private async drain(
    key: string,
    queue: Waiting<Context>[],
    transact: Transact<Context>,
  ): Promise<void> {
    this.queues.set(key, queue);
    while (queue.length > 0) {
      let batch: Waiting<Context>[] | undefined;
      // A job that came later may find the chain that these did not.
      const early = queue.length;
      const replies: (() => void)[] = [];
      try {
        await transact(async (context) => {
          for (const waiting of (batch = queue.splice(0, MOST_JOBS))) {
            try {
              const value = await waiting.job(context);
              replies.push(() => waiting.resolve(value));
            } catch (error) {
              if (!(error instanceof HintgateError)) throw error;
              replies.push(() => waiting.reject(error));
            }
          }
        });
        for (const reply of replies) reply();
      } catch (error) {
        for (const waiting of batch ?? queue.splice(0, early)) waiting.reject(error);
      }
    }
    this.queues.delete(key);
  }
}
