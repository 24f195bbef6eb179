import { Queue } from 'bullmq';
import { PREFIX } from './connection';
import type { Session } from './link';
import type { Member, WorkerNote } from './members';
import type { Batch, Order } from './messages';

/** After this silence a worker gets new steps only if it is alone. */
const QUIET_MS = 750;
/** After this silence the steps that it holds also go to another. */
const STUCK_MS = 1500;
/** After this silence it counts as dead. */
const LOST_MS = 5000;

/** Steps quicker than this gain less from a second worker than its job costs. */
const CHEAP_MICROSECONDS = 3000;
/** How many more of them a worker may hold than another, to save a job. */
const CHEAP_SURPLUS = 16;

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };

/** A gateway's way to one worker: that worker's own queue, and what is known of it. */
export class Lane {
  readonly #queue: Queue<Batch>;
  /** This gateway's unanswered steps, by revision. */
  readonly #load = new Map<string, number>();
  /** A moving mean of the microseconds that steps spend in the source, by revision. */
  readonly #pace = new Map<string, number>();
  #batch: Batch | undefined;
  #closed = false;

  constructor(
    public member: Member<WorkerNote>,
    private readonly session: Session,
  ) {
    const streams = { events: { maxLen: 10 } };
    this.#queue = new Queue<Batch>(member.id, {
      connection: session.redis,
      prefix: PREFIX,
      streams,
    });
    // The session hears of every fault of the connection itself.
    this.#queue.on('error', () => {});
  }

  get alive(): boolean {
    return !this.#closed && this.member.silentMs < LOST_MS;
  }

  get responsive(): boolean {
    return !this.#closed && this.member.silentMs < QUIET_MS;
  }

  get working(): boolean {
    return !this.#closed && this.member.silentMs < STUCK_MS;
  }

  accepts(revision: string): boolean {
    const { serves, draining } = this.member.note;
    return this.alive && !draining && revision in serves;
  }

  /** Its steps for a source, less what is saved by joining a job that is being gathered. */
  costOf(revision: string): number {
    const load = this.#loadOf(revision);
    if (!this.#batch) return load;
    const cheap = (this.#pace.get(revision) ?? Infinity) < CHEAP_MICROSECONDS;
    return load - (cheap ? CHEAP_SURPLUS : 0.5);
  }

  timed({ revision, op }: Order, microseconds: number): void {
    if (op === 'version') return;
    const mean = this.#pace.get(revision) ?? microseconds;
    this.#pace.set(revision, mean + (microseconds - mean) / 8);
  }

  send(order: Order): void {
    this.#load.set(order.revision, this.#loadOf(order.revision) + 1);
    this.#gather().orders.push(order);
  }

  /** The step is no longer waited for. Unless this worker answered it, it is told to stop. */
  release({ id, revision }: Order, answered: boolean): void {
    this.#load.set(revision, this.#loadOf(revision) - 1);
    if (!answered) this.#gather().cancelled.push(id);
  }

  close(): void {
    this.#closed = true;
    this.#queue.close().catch(() => {});
  }

  #loadOf(revision: string): number {
    return this.#load.get(revision) ?? 0;
  }

  #gather(): Batch {
    if (this.#batch) return this.#batch;
    const batch: Batch = { from: this.session.id, orders: [], cancelled: [] };
    setImmediate(() => {
      this.#batch = undefined;
      if (!this.#closed) this.#queue.add('steps', batch, JOB_OPTIONS).catch(this.session.fail);
    });
    return (this.#batch = batch);
  }
}
