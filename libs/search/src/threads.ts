import { Worker } from 'node:worker_threads';
import { HintgateError, type Deadline } from '@hintgate/protocol';
import type { JobMessage, JobReply, RunJob } from './jobs';

const IDLE_MS = 120_000;

interface Job {
  message: JobMessage;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  job: Job | undefined;
  idle: NodeJS.Timeout;
  ended: Promise<unknown>;
}

const indexFault = (cause: string): HintgateError =>
  new HintgateError(
    'unavailable',
    'index_unavailable',
    `The search index cannot be used: ${cause}`,
  );

/**
 * Threads that start when there is work and end when there is none. One is never terminated, since
 * that can crash the process while SQLite is at work in it.
 */
export class Threads {
  readonly #threads = new Set<Thread>();
  readonly #waiting = new Set<Job>();
  #closed = false;

  constructor(
    private readonly program: string,
    private readonly most: number,
  ) {}

  /** A job that is still waiting at its deadline never starts. */
  until(deadline?: Deadline): RunJob {
    return (name, ...args) =>
      new Promise((resolve, reject) => {
        if (this.#closed) throw indexFault('the gateway is stopping.');
        const job: Job = { message: { name, args }, resolve, reject };
        this.#waiting.add(job);
        deadline?.onAbort((reason) => {
          this.#waiting.delete(job);
          reject(reason);
        });
        this.#dispatch();
      });
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const job of this.#waiting) job.reject(indexFault('the gateway is stopping.'));
    this.#waiting.clear();
    await Promise.all([...this.#threads].map((thread) => this.#retire(thread)));
  }

  #dispatch(): void {
    for (const job of this.#waiting) {
      const thread =
        [...this.#threads].find((candidate) => !candidate.job) ??
        (this.#threads.size < this.most ? this.#start() : undefined);
      if (!thread) return;
      this.#waiting.delete(job);
      thread.job = job;
      thread.worker.postMessage(job.message);
    }
  }

  #start(): Thread {
    const worker = new Worker(this.program);
    const thread: Thread = {
      worker,
      job: undefined,
      idle: setTimeout(() => void (thread.job ?? this.#retire(thread)), IDLE_MS).unref(),
      ended: new Promise((resolve) => worker.once('exit', resolve)),
    };
    const finish = ({ value, error }: JobReply): void => {
      if (error === undefined) thread.job?.resolve(value);
      else thread.job?.reject(indexFault(error));
      thread.job = undefined;
      thread.idle.refresh();
      this.#dispatch();
    };
    worker.on('message', finish).on('error', (error) => {
      this.#threads.delete(thread);
      finish({ error: error.message });
    });
    this.#threads.add(thread);
    return thread;
  }

  #retire(thread: Thread): Promise<unknown> {
    this.#threads.delete(thread);
    thread.worker.postMessage(null);
    return thread.ended;
  }
}
