import {
  HintgateError,
  type ChainWriter,
  type Deadline,
  type WriteOptions,
} from '@hintgate/protocol';

const MOST_JOBS = 64;

type ChainJob<T> = (writer: ChainWriter) => Promise<T>;
type Transact = (options: WriteOptions, job: ChainJob<void>) => Promise<void>;

interface Waiting {
  job: ChainJob<unknown>;
  deadline: Deadline;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** Undoes a transaction in which some job ran out of time. The others then run again. */
class JobRanLate extends Error {}

/** Runs the first jobs of the queue in one transaction, and replies to them. */
async function runBatch(queue: Waiting[], transact: Transact): Promise<void> {
  // If the chain is not found, only these are told so: a job that came later may yet find it.
  const waitedFromStart = queue.length;
  let batch: Waiting[] | undefined;
  const wrote: Deadline[] = [];
  const replies: (() => void)[] = [];

  async function runJobs(writer: ChainWriter): Promise<void> {
    batch = queue.splice(0, MOST_JOBS);
    for (const waiting of batch) {
      try {
        if (waiting.deadline.reason) throw waiting.deadline.reason;
        const value = await waiting.job(writer);
        wrote.push(waiting.deadline);
        replies.push(() => waiting.resolve(value));
      } catch (error) {
        if (!(error instanceof HintgateError)) throw error;
        replies.push(() => waiting.reject(error));
      }
    }
  }

  function beginCommit(): void {
    if (wrote.some(({ reason }) => reason)) throw new JobRanLate();
    for (const deadline of wrote) deadline.beginCommit();
  }

  try {
    await transact({ deadline: { beginWrite() {}, beginCommit } }, runJobs);
    for (const reply of replies) reply();
  } catch (error) {
    const failed = batch ?? queue.splice(0, waitedFromStart);
    if (error instanceof JobRanLate) queue.unshift(...failed);
    else for (const waiting of failed) waiting.reject(error);
  }
}

/**
 * Runs the jobs that wait for one chain in one transaction, so that they share its lock and its flush.
 * A job that throws a HintgateError must have written nothing: it alone fails.
 */
export class Batches {
  private readonly queues = new Map<string, Waiting[]>();

  run<T>(chain: string, transact: Transact, deadline: Deadline, job: ChainJob<T>): Promise<T> {
    deadline.beginWrite();
    return new Promise((resolve, reject) => {
      const waiting = { job, deadline, resolve, reject } as Waiting;
      const queue = this.queues.get(chain);
      if (queue) queue.push(waiting);
      else void this.drain(chain, [waiting], transact);
    });
  }

  private async drain(chain: string, queue: Waiting[], transact: Transact): Promise<void> {
    this.queues.set(chain, queue);
    while (queue.length > 0) await runBatch(queue, transact);
    this.queues.delete(chain);
  }
}
