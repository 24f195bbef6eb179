import { availableParallelism } from 'node:os';
import { steadyNow, type Work } from '@hintgate/protocol';
import { outOfMemory, overLimit, readerLost, sourceClosed } from './faults';
import { Job } from './job';
import { OUT_OF_MEMORY, type ReadRequest } from './messages';
import { ReaderProcess } from './reader-process';
import { firstToEvict, inTurn } from './turns';

// The pool counts ticks, not time, so that a pause of this process does not make a reader look slow.
const TICK_MS = 5;
const EVICT_TICKS = 20;
/** After how many ticks a job has its reader to itself, and after how many at a low priority. */
const PATIENCE = { cheap: { slow: 3, demote: 40 }, costly: { slow: 50, demote: 600 } };
/** How long a costly reader goes on loading after its caller has given up. */
const LOAD_TICKS = 24_000;
const RETIRE_MS = 2000;
const BATCH_JOBS = 64;
const QUICK_READERS = Math.max(1, availableParallelism() - 1);
const MAX_READERS = Math.max(8, QUICK_READERS + 2);

export interface PooledSource {
  /** What each reader is told, to open the source. */
  settings: unknown;
  /** Called when a reader that may have had the source's file open has been killed. */
  afterKill: () => Promise<void>;
}

/**
 * The readers that all sources of one engine share. Jobs go to a reader in batches. When a job
 * proves slow it keeps that reader to itself, and those behind it move to another. Jobs only read,
 * so any of them can be stopped and run again.
 */
export class ReaderPool {
  readonly #sources = new Map<number, PooledSource>();
  #lastSource = 0;
  #readers: ReaderProcess[] = [];
  /** Readers that are on their way out, with the cleaning up that follows. */
  readonly #endings = new Set<Promise<unknown>>();
  #waiting: Job[] = [];
  /** Flips with each slow job, so that a burst of them delays neither later nor earlier jobs for long. */
  #newestFirst = false;
  #isDispatchDue = false;
  #clock: NodeJS.Timeout | undefined;
  #retirement: NodeJS.Timeout | undefined;
  #ticksSinceSlowJobEnded = 0;
  #ticksWithBacklog = 0;

  readonly #patience: { slow: number; demote: number };

  /** A reader is `costly` if it may take seconds to load a source. Such readers are used for longer. */
  constructor(
    private readonly program: string,
    private readonly cost: keyof typeof PATIENCE = 'cheap',
  ) {
    this.#patience = PATIENCE[cost];
  }

  /** Returns the number by which requests name the source. */
  open(pooled: PooledSource): number {
    const source = ++this.#lastSource;
    const { settings } = pooled;
    this.#sources.set(source, pooled);
    for (const reader of this.#readers) reader.tell({ type: 'open', source, settings });
    this.#keepOneFree();
    return source;
  }

  async close(source: number): Promise<void> {
    const isOwn = (job: Job): boolean => job.request.source === source;
    const isLast = this.#sources.size === 1 && this.#sources.has(source);
    for (const job of this.#allJobs().filter(isOwn)) job.fail(sourceClosed());
    for (const reader of this.#readers) {
      if (isLast || reader.jobs.some(isOwn)) this.#end(reader, reader.isWorking ? 'kill' : 'exit');
      else reader.tell({ type: 'close', source });
    }
    this.#sources.delete(source);
    await Promise.all(this.#endings);
  }

  /** `limitMs` is the longest that the job may run, not counting its wait. */
  run(request: ReadRequest, work: Work, limitMs = Infinity): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (work.deadline.reason) throw work.deadline.reason;
      if (!this.#sources.has(request.source)) throw sourceClosed();
      this.#waiting.push(new Job(request, work, limitMs, resolve, reject));
      this.#clock ??= setInterval(() => this.#tick(), TICK_MS);
      // Jobs that arrive in one turn of the event loop make one batch.
      if (this.#isDispatchDue) return;
      this.#isDispatchDue = true;
      setImmediate(() => {
        this.#isDispatchDue = false;
        this.#dispatch();
      });
    });
  }

  #allJobs(): Job[] {
    return [...this.#waiting, ...this.#readers.flatMap(({ jobs }) => jobs)];
  }

  #dispatch(): void {
    this.#waiting = this.#waiting.filter(({ hasFailed }) => !hasFailed);
    if (this.#waiting.length === 0) return;
    const held = this.#heldForLoading();
    const ready = held.size > 0 ? this.#waiting.filter((job) => !held.has(job)) : this.#waiting;
    const { quick, slow } = inTurn(ready, this.#readers, this.#newestFirst);
    const free = this.#readers.filter(({ state }) => state === 'idle' || state === 'busy');
    const isIdle = ({ state }: ReaderProcess): boolean => state === 'idle';

    const forQuick = free.slice(0, QUICK_READERS).filter(isIdle);
    const share = Math.min(BATCH_JOBS, Math.ceil(quick.length / forQuick.length));
    for (const reader of forQuick) if (quick.length > 0) reader.run(quick.splice(0, share), 'busy');
    // A job that is known to be slow never takes the first free reader.
    for (const reader of free.slice(1).filter(isIdle)) {
      if (slow.length > 0) reader.run(slow.splice(0, 1), 'slow');
    }
    this.#waiting = [...held, ...quick, ...slow];

    if (quick.length > 0) this.#makeRoom();
    else this.#ticksWithBacklog = 0;
    const wanted = this.#ticksWithBacklog >= this.#patience.slow ? QUICK_READERS : 1;
    if (ready.length > 0 && (free.length < wanted || slow.length > 0)) this.#start();
  }

  /** The jobs that wait for a costly reader to load their source, as any other would have to. */
  #heldForLoading(): Set<Job> {
    if (this.cost === 'cheap') return new Set();
    const loading = this.#readers
      .filter((it) => it.isLoading || (it.isSlow && it.ticksOnJob < this.#patience.slow))
      .map(({ jobs }) => jobs[0]?.request.source);
    return new Set(this.#waiting.filter(({ request }) => loading.includes(request.source)));
  }

  /** When every reader is stuck on a slow job, stops one so that quick jobs can run. */
  #makeRoom(): void {
    if (this.#readers.length < MAX_READERS || this.#ticksSinceSlowJobEnded < EVICT_TICKS) return;
    const victim = this.#readers.every(({ isSlow }) => isSlow) && firstToEvict(this.#readers);
    if (!victim) return;
    for (const job of victim.jobs) job.isEvicted = true;
    this.#end(victim, 'kill');
  }

  #tick(): void {
    this.#ticksSinceSlowJobEnded++;
    this.#ticksWithBacklog = this.#waiting.length > 0 ? this.#ticksWithBacklog + 1 : 0;
    for (const job of this.#allJobs()) {
      if (job.work.deadline.reason) job.fail(job.work.deadline.reason);
    }
    for (const reader of this.#readers) if (reader.isWorking) this.#watch(reader);
    this.#dispatch();
    if (this.#waiting.length === 0 && !this.#readers.some(({ isWorking }) => isWorking)) {
      clearInterval(this.#clock);
      this.#clock = undefined;
    }
  }

  /** The longer a job runs, the less it is allowed to cost the others. */
  #watch(reader: ReaderProcess): void {
    if (++reader.ticksOnJob < this.#patience.slow) return;
    const [job] = reader.jobs;
    const ticks = reader.isLoading ? 0 : reader.ticksOnJob;
    if (job && ticks * TICK_MS > job.limitMs) job.fail(overLimit());
    // Otherwise a file that takes longer to load than one request may wait could never be read.
    const mayFinish = this.cost === 'costly' && reader.isLoading && reader.ticksOnJob < LOAD_TICKS;
    if (!job || (job.hasFailed && !mayFinish)) {
      this.#end(reader, 'kill');
      this.#keepOneFree();
    } else if (reader.state === 'busy') {
      reader.state = 'slow';
      this.#newestFirst = !this.#newestFirst;
      this.#waiting.push(...reader.jobs.splice(1));
    } else if (reader.state === 'slow' && job.mayRunAway && ticks >= this.#patience.demote) {
      reader.demote();
      this.#keepOneFree();
    }
  }

  #keepOneFree(): void {
    if (this.#sources.size > 0 && this.#readers.every(({ isSlow }) => isSlow)) this.#start();
  }

  #start(): void {
    const readers = this.#readers;
    if (readers.length >= MAX_READERS || readers.some(({ state }) => state === 'starting')) return;
    const reader = new ReaderProcess(this.program, {
      ready: (ready) => this.#onReady(ready),
      died: (dead, stderr) => this.#onDeath(dead, stderr),
    });
    for (const [source, { settings }] of this.#sources) {
      reader.tell({ type: 'open', source, settings });
    }
    this.#readers = [...readers, reader];
    this.#retirement ??= setInterval(() => this.#retireIdle(), RETIRE_MS / 2).unref();
  }

  #onReady(reader: ReaderProcess): void {
    if (reader.isSlow) {
      this.#ticksSinceSlowJobEnded = 0;
      // Each slow job that ends gives an evicted one its turn back, so that none waits for ever.
      const evicted = this.#waiting.find(({ isEvicted }) => isEvicted);
      if (evicted) evicted.isEvicted = false;
    }
    this.#waiting.push(...reader.jobs.splice(0));
    if (reader.state === 'demoted') this.#end(reader, 'exit');
    else reader.state = 'idle';
    this.#dispatch();
  }

  /** A job gets a second try, in case the reader's death was no fault of its own. */
  #onDeath(reader: ReaderProcess, stderr: string): void {
    const [, limit] = stderr.split(OUT_OF_MEMORY);
    for (const job of reader.state === 'starting' ? this.#waiting : reader.jobs.slice(0, 1)) {
      if (limit) job.fail(outOfMemory(parseInt(limit, 10)));
      else if (job.hasCrashed) job.fail(readerLost(stderr));
      job.hasCrashed = true;
    }
    this.#end(reader, 'kill');
    this.#dispatch();
  }

  #end(reader: ReaderProcess, how: 'exit' | 'kill'): void {
    reader.end(how);
    this.#waiting.push(...reader.jobs.splice(0));
    this.#readers = this.#readers.filter((other) => other !== reader);
    const toCleanUp = how === 'kill' ? [...this.#sources.values()] : [];
    const ending = reader.ended
      .then(() => Promise.all(toCleanUp.map(({ afterKill }) => afterKill())))
      .finally(() => this.#endings.delete(ending));
    this.#endings.add(ending);
  }

  /** Ends the readers that have had no work for a while, but for one. */
  #retireIdle(): void {
    for (const reader of this.#readers.filter(({ state }) => state === 'idle').slice(1)) {
      if (steadyNow() - reader.lastUsed > RETIRE_MS) this.#end(reader, 'exit');
    }
    if (this.#readers.length > 1) return;
    clearInterval(this.#retirement);
    this.#retirement = undefined;
  }
}
