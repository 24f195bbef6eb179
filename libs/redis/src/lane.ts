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

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };

/** A gateway's way to one worker: that worker's own queue, and what is known of it. */
export class Lane {
  readonly #queue: Queue<Batch>;
  /** This gateway's unanswered steps, by revision. */
  readonly #load = new Map<string, number>();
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

  /** Whether a job is being gathered, which a further step can join for nothing. */
  get gathering(): boolean {
    return this.#batch !== undefined;
  }

  accepts(revision: string): boolean {
    const { serves, draining } = this.member.note;
    return this.alive && !draining && revision in serves;
  }

  loadOf(revision: string): number {
    return this.#load.get(revision) ?? 0;
  }

  send(order: Order): void {
    this.#load.set(order.revision, this.loadOf(order.revision) + 1);
    this.#gather().orders.push(order);
  }

  /** The step is no longer waited for. Unless this worker answered it, it is told to stop. */
  release({ id, revision }: Order, answered: boolean): void {
    this.#load.set(revision, this.loadOf(revision) - 1);
    if (!answered) this.#gather().cancelled.push(id);
  }

  close(): void {
    this.#closed = true;
    this.#queue.close().catch(() => {});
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
