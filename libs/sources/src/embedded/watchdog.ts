import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { programPath } from './program';

/** A reader rests once it has had no work for this long. */
const REST_MS = 3000;

/**
 * Keeps the watchdog's thread running for as long as a reader has work. At rest the reader ends
 * that thread and collects its garbage, which V8 would keep until more was allocated.
 */
export class Watchdog {
  #thread: Worker | undefined;
  #isWorking = false;
  readonly #timer = setTimeout(() => this.#rest(), REST_MS).unref();

  constructor(private readonly limits: { parentPid: number; memoryLimitMb: number }) {}

  workStarts(): void {
    this.#isWorking = true;
    this.#thread ??= new Worker(programPath('reader-watchdog'), { workerData: this.limits });
  }

  workEnds(): void {
    this.#isWorking = false;
    this.#timer.refresh();
  }

  #rest(): void {
    if (this.#isWorking) return;
    void this.#thread?.terminate();
    this.#thread = undefined;
    setFlagsFromString('--compact-on-every-full-gc');
    globalThis.gc?.();
    setFlagsFromString('--no-compact-on-every-full-gc');
  }
}
