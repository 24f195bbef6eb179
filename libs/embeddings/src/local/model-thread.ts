import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Vector } from '@hintgate/protocol';

const IDLE_MS = 20_000;
/** Loading would grow the young generation to 32 MB for good. */
const LIMITS = { maxYoungGenerationSizeMb: 3 };

export interface ThreadSettings {
  folder: string;
  /** It yields the processor to requests, and ends when it has no work. */
  isBackground: boolean;
}

export type ThreadJob =
  | { kind: 'embed' | 'tokenize'; texts: string[] }
  | { kind: 'encode'; tokens: number[][] };

interface Running {
  worker: Worker;
  /** Jobs are answered in the order in which they were sent. */
  jobs: { resolve(result: unknown): void; reject(error: unknown): void }[];
  idleTimer: NodeJS.Timeout;
}

/** A thread that runs the local model. It starts with its first job, and again after a fault. */
export class ModelThread {
  #running: Running | undefined;

  constructor(private readonly settings: ThreadSettings) {}

  get jobCount(): number {
    return this.#running?.jobs.length ?? 0;
  }

  run(job: { kind: 'tokenize'; texts: string[] }): Promise<number[][]>;
  run(job: ThreadJob): Promise<Vector[]>;
  run(job: ThreadJob): Promise<unknown> {
    const { worker, jobs } = (this.#running ??= this.#start());
    worker.postMessage(job);
    return new Promise((resolve, reject) => jobs.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await running?.worker.terminate();
  }

  #start(): Running {
    const program = createRequire(import.meta.url).resolve('#dist/embedding-thread.js');
    const running: Running = {
      worker: new Worker(program, { workerData: this.settings, resourceLimits: LIMITS }),
      jobs: [],
      idleTimer: setTimeout(() => {
        if (this.settings.isBackground && running.jobs.length === 0) void this.close();
      }, IDLE_MS).unref(),
    };
    const lose = (error: Error): void => {
      if (this.#running === running) this.#running = undefined;
      clearTimeout(running.idleTimer);
      for (const job of running.jobs.splice(0)) job.reject(error);
    };
    running.worker
      .on('message', (result: unknown) => {
        running.jobs.shift()?.resolve(result);
        running.idleTimer.refresh();
      })
      .on('error', lose)
      .on('exit', () => lose(new Error("The model's thread has ended.")));
    return running;
  }
}
