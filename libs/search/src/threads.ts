import { Worker } from 'node:worker_threads';
import { HintgateError, messageOf, type Deadline } from '@hintgate/protocol';
import type { JobReply, JobRequest, RunJob, ThreadMessage } from './jobs';

const IDLE_MS = 120_000;

interface Job {
  owner: string;
  request: JobRequest;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  state: { kind: 'idle' } | { kind: 'busy'; job: Job };
  idleTimer: NodeJS.Timeout;
  ended: Promise<unknown>;
}

const indexFault = (cause: string): HintgateError =>
  new HintgateError(
    'unavailable',
    'index_unavailable',
    `The search index cannot be used: ${cause}`,
  );

const failure = (error: unknown): JobReply => ({ kind: 'failed', message: messageOf(error) });

/**
 * Threads that start when there is work and end when there is none. One is never terminated, since
 * that can crash the process while SQLite is at work in it.
 */
export class Threads {
  readonly #threads = new Set<Thread>();
  /** The waiting jobs of each owner. The owner whose turn is next comes first. */
  readonly #waiting = new Map<string, Set<Job>>();
  #closed = false;

  constructor(
    private readonly program: string,
    private readonly maxThreads: number,
    /** The most that one owner's jobs may occupy at once. */
    private readonly threadsPerOwner = maxThreads,
  ) {}

  /**
   * Owners take turns, so that the many jobs of one do not hold up another's.
   * A job that is still waiting at its deadline never starts.
   */
  runnerFor(owner: string, deadline?: Deadline): RunJob {
    return (name, ...args) =>
      new Promise((resolve, reject) => {
        if (this.#closed) throw indexFault('the gateway is stopping.');
        const job: Job = { owner, request: { kind: 'job', name, args }, resolve, reject };
        const queue = this.#waiting.get(owner) ?? new Set();
        this.#waiting.set(owner, queue.add(job));
        deadline?.onAbort((reason) => {
          queue.delete(job);
          reject(reason);
        });
        this.#dispatch();
      });
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const queue of this.#waiting.values()) {
      for (const job of queue) job.reject(indexFault('the gateway is stopping.'));
    }
    this.#waiting.clear();
    await Promise.all([...this.#threads].map((thread) => this.#retire(thread)));
  }

  #takeNext(): Job | undefined {
    for (const [owner, queue] of this.#waiting) {
      if (this.#threadsOf(owner) >= this.threadsPerOwner) continue;
      const [job] = queue;
      this.#waiting.delete(owner);
      if (!job) continue;
      queue.delete(job);
      if (queue.size > 0) this.#waiting.set(owner, queue);
      return job;
    }
    return undefined;
  }

  #threadsOf(owner: string): number {
    const busy = [...this.#threads].filter(
      ({ state }) => state.kind === 'busy' && state.job.owner === owner,
    );
    return busy.length;
  }

  #dispatch(): void {
    for (;;) {
      const idle = [...this.#threads].find(({ state }) => state.kind === 'idle');
      const job = idle || this.#threads.size < this.maxThreads ? this.#takeNext() : undefined;
      if (!job) return;
      try {
        const thread = idle ?? this.#start();
        // Copying the arguments can fail, as it does for a value that is nested too deeply.
        thread.worker.postMessage(job.request);
        thread.state = { kind: 'busy', job };
      } catch (error) {
        job.reject(indexFault(messageOf(error)));
      }
    }
  }

  #start(): Thread {
    const worker = new Worker(this.program);
    const thread: Thread = {
      worker,
      state: { kind: 'idle' },
      idleTimer: setTimeout(() => {
        if (thread.state.kind === 'idle') void this.#retire(thread);
      }, IDLE_MS).unref(),
      ended: new Promise((resolve) => worker.once('exit', resolve)),
    };
    const lose = (cause: unknown): void => {
      this.#threads.delete(thread);
      this.#finish(thread, failure(cause));
    };
    worker
      .on('message', (reply: JobReply) => this.#finish(thread, reply))
      .on('messageerror', (error) => this.#finish(thread, failure(error)))
      .on('error', lose)
      .on('exit', () => lose(new Error('its thread has ended.')));
    this.#threads.add(thread);
    return thread;
  }

  #finish(thread: Thread, reply: JobReply): void {
    if (thread.state.kind === 'busy') {
      const { job } = thread.state;
      if (reply.kind === 'done') job.resolve(reply.value);
      else job.reject(indexFault(reply.message));
      thread.state = { kind: 'idle' };
      thread.idleTimer.refresh();
    }
    this.#dispatch();
  }

  #retire(thread: Thread): Promise<unknown> {
    this.#threads.delete(thread);
    thread.worker.postMessage({ kind: 'stop' } satisfies ThreadMessage);
    return thread.ended;
  }
}
