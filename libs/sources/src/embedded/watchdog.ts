import { Worker } from 'node:worker_threads';
import { shrinkHeap } from '@hintgate/text/shrink-heap';
import { programPath } from './program';

/** A reader rests once it has had no work for this long. */
const REST_MS = 3000;
/** An agent thinks between its statements, and waking would take several times as long as most do. */
const REST_AFTER_STATEMENT_MS = 60_000;

/**
 * Keeps the watchdog's thread running for as long as a reader has work. At rest the reader ends
 * that thread, calls `release` and collects its garbage, which V8 would keep until more was allocated.
 */
export class Watchdog {
  #thread: Worker | undefined;
  #isWorking = false;
  #awakeUntil = 0;
  readonly #timer = setTimeout(() => this.#rest(), REST_MS).unref();

  constructor(
    private readonly limits: { parentPid: number; memoryLimitMb: number },
    private readonly release: () => void,
  ) {}

  workStarts(): void {
    this.#isWorking = true;
    this.#thread ??= new Worker(programPath('reader-watchdog'), { workerData: this.limits });
  }

  workEnds(ranStatement: boolean): void {
    if (ranStatement) this.#awakeUntil = performance.now() + REST_AFTER_STATEMENT_MS;
    this.#isWorking = false;
    this.#timer.refresh();
  }

  #rest(): void {
    if (this.#isWorking) return;
    if (performance.now() < this.#awakeUntil) return void this.#timer.refresh();
    this.release();
    void this.#thread?.terminate();
    this.#thread = undefined;
    void shrinkHeap();
  }
}
