import { availableParallelism } from 'node:os';
import { steadyNow, type HintgateError, type Work } from '@hintgate/protocol';
import { OUT_OF_MEMORY, type Operation, type SqliteFile } from '../messages';
import { outOfMemory, overLimit, readerLost, sourceClosed } from './faults';
import { lineOf, ReaderProcess, type Job } from './reader-process';
import { firstToEvict, inTurn, leastLoaded } from './turns';

// Ticks are counted, not time, so that a pause of this process does not make a reader look slow.
const TICK_MS = 5;
const SLOW_TICKS = 3;
const EVICT_TICKS = 20;
const DEMOTE_TICKS = 40;
const RETIRE_MS = 2000;
const QUICK_READERS = Math.max(1, availableParallelism() - 1);
const MAX_READERS = Math.max(8, QUICK_READERS + 2);

/**
 * Quick jobs are pipelined to one reader. When a job proves slow it keeps that reader to itself, and
 * those behind it move to another. Jobs only read, so any of them can be stopped and run again.
 */
export class Pool {
  readonly #files = new Map<number, SqliteFile>();
  #lastFile = 0;
  #lastJob = 0;
  #readers: ReaderProcess[] = [];
  #waiting: Job[] = [];
  /** Jobs that only just arrived are sent as they came. Any others are put in turn first. */
  #hasBacklog = false;
  /** Flips with each slow job, so that a burst of them delays neither later jobs nor earlier ones for long. */
  #newestFirst = false;
  #dispatchDue = false;
  #clock: NodeJS.Timeout | undefined;
  #retirement: NodeJS.Timeout | undefined;
  /** Ticks since a slow job last ended by itself. */
  #ticksStuck = 0;

  open(settings: SqliteFile): number {
    const file = ++this.#lastFile;
    this.#files.set(file, settings);
    for (const reader of this.#readers) reader.tell(['open', file, settings]);
    this.#keepOneFree();
    return file;
  }

  async close(file: number): Promise<void> {
    this.#files.delete(file);
    this.#drop((job) => (job.file === file ? sourceClosed() : undefined));
    for (const reader of this.#readers) reader.tell(['close', file]);
    if (this.#files.size > 0) return;
    const readers = this.#readers;
    for (const reader of readers) this.#kill(reader);
    await Promise.all(readers.map((reader) => reader.closed));
  }

  run<T>(
    file: number,
    operation: Operation,
    argument: unknown,
    work: Work,
    limitMs?: number,
  ): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (work.deadline.reason) throw work.deadline.reason;
      if (!this.#files.has(file)) throw sourceClosed();
      const line = lineOf([operation, file, argument]);
      const id = ++this.#lastJob;
      this.#waiting.push({
        id,
        file,
        line,
        work,
        mayRunAway: operation === 'query' || operation === 'sampleView',
        limitMs,
        crashed: false,
        evicted: false,
        resolve,
        reject,
      });
      if (this.#dispatchDue) return;
      this.#dispatchDue = true;
      setImmediate(() => {
        this.#dispatchDue = false;
        this.#clock ??= setInterval(() => this.#tick(), TICK_MS);
        this.#dispatch();
      });
    });
  }

  #dispatch(): void {
    if (this.#waiting.length === 0) return;
    const free = this.#readers.filter(({ state }) => state === 'free');
    const isCrowded = this.#readers.some(({ isSlow }) => isSlow);
    const [quick, slow] =
      this.#hasBacklog || isCrowded
        ? inTurn(this.#waiting, this.#readers, isCrowded && this.#newestFirst)
        : [this.#waiting, []];
    const reader = free.find(({ ticksBusy }) => ticksBusy < SLOW_TICKS) ?? leastLoaded(free);
    if (reader && quick.length > 0) {
      if (reader.ticksBusy >= SLOW_TICKS && free.length < QUICK_READERS) this.#start();
      reader.send(quick.splice(0));
    }
    // A job known to be slow never takes the last free reader.
    for (const spare of free.filter((other) => other !== reader && other.jobs.length === 0)) {
      if (slow.length === 0) break;
      spare.send(slow.splice(0, 1));
      spare.state = 'slow';
    }
    this.#waiting = quick.concat(slow);
    if (quick.length > 0) this.#makeRoom();
    this.#hasBacklog = this.#waiting.length > 0;
    if (this.#hasBacklog) this.#start();
  }

  /** When every reader is stuck on a slow job, stops one so that quick jobs can run. */
  #makeRoom(): void {
    if (this.#readers.length < MAX_READERS || this.#ticksStuck < EVICT_TICKS) return;
    if (!this.#readers.every(({ isSlow }) => isSlow)) return;
    const victim = firstToEvict(this.#readers);
    if (victim?.jobs[0]) victim.jobs[0].evicted = true;
    if (victim) this.#kill(victim);
  }

  #tick(): void {
    this.#ticksStuck++;
    // Looking here costs a job nothing, where a listener on its deadline would.
    this.#drop((job) => job.work.deadline.reason);
    for (const reader of this.#readers) if (reader.jobs.length > 0) this.#watch(reader);
    this.#dispatch();
    if (this.#waiting.length === 0 && this.#readers.every(({ jobs }) => jobs.length === 0)) {
      clearInterval(this.#clock);
      this.#clock = undefined;
    }
  }

  #watch(reader: ReaderProcess): void {
    reader.lastUsed = steadyNow();
    reader.ticksBusy++;
    if (++reader.ticksOnJob < SLOW_TICKS) return;
    const [job] = reader.jobs;
    const ticks = reader.isLoading ? 0 : reader.ticksOnJob;
    if (!job || ticks * TICK_MS > (job.limitMs ?? Infinity)) {
      reader.jobs[0] = undefined;
      job?.reject(overLimit());
      this.#kill(reader);
      this.#keepOneFree();
    } else if (reader.state === 'free') {
      reader.state = 'slow';
      this.#newestFirst = !this.#newestFirst;
      this.#requeue(reader.recall(1));
    } else if (reader.state === 'slow' && job.mayRunAway && ticks >= DEMOTE_TICKS) {
      reader.demote();
      this.#keepOneFree();
    }
  }

  #keepOneFree(): void {
    if (this.#files.size > 0 && this.#readers.every(({ isSlow }) => isSlow)) this.#start();
  }

  /** Fails the jobs for which `errorFor` has an error, wherever they are. */
  #drop(errorFor: (job: Job) => HintgateError | undefined): void {
    const fails = (job: Job): boolean => {
      const error = errorFor(job);
      if (error) job.reject(error);
      return error !== undefined;
    };
    this.#waiting = this.#waiting.filter((job) => !fails(job));
    for (const reader of this.#readers) {
      reader.jobs = reader.jobs.map((job) => (job && fails(job) ? undefined : job));
    }
  }

  #requeue(jobs: Job[]): void {
    this.#hasBacklog = true;
    this.#waiting = jobs.concat(this.#waiting);
  }

  #start(): void {
    const readers = this.#readers;
    if (readers.length >= MAX_READERS || readers.some(({ state }) => state === 'starting')) return;
    const reader = new ReaderProcess({
      free: (freed, skipped) => this.#onFree(freed, skipped),
      died: (dead, stderr) => this.#onDeath(dead, stderr),
    });
    for (const [file, settings] of this.#files) reader.tell(['open', file, settings]);
    this.#readers = [...readers, reader];
    this.#retirement ??= setInterval(() => this.#retireIdle(), RETIRE_MS / 2).unref();
  }

  #onFree(reader: ReaderProcess, skipped: Job[]): void {
    if (reader.isSlow) {
      this.#ticksStuck = 0;
      // Each slow job that ends gives a stopped one its turn back, so that none waits for ever.
      const stopped = this.#waiting.find(({ evicted }) => evicted);
      if (stopped) stopped.evicted = false;
    }
    this.#requeue(skipped);
    // A process cannot raise its priority again.
    if (reader.state === 'demoted') this.#kill(reader);
    else reader.state = 'free';
    this.#dispatch();
  }

  #onDeath(reader: ReaderProcess, stderr: string): void {
    const affected = new Set(reader.state === 'starting' ? this.#waiting : reader.jobs.slice(0, 1));
    this.#drop((job) => {
      if (!affected.has(job)) return undefined;
      if (stderr.includes(OUT_OF_MEMORY)) return outOfMemory();
      if (job.crashed) return readerLost(stderr);
      job.crashed = true;
      return undefined;
    });
    this.#kill(reader);
    this.#dispatch();
  }

  #kill(reader: ReaderProcess): void {
    reader.kill();
    this.#requeue(reader.recall(0));
    this.#readers = this.#readers.filter((other) => other !== reader);
  }

  /** Keeps one free reader. */
  #retireIdle(): void {
    for (const reader of this.#readers.filter(({ state }) => state === 'free').slice(1)) {
      if (reader.jobs.length === 0 && steadyNow() - reader.lastUsed > RETIRE_MS) this.#kill(reader);
    }
    if (this.#readers.length > 1) return;
    clearInterval(this.#retirement);
    this.#retirement = undefined;
  }
}
