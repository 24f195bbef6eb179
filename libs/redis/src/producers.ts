import type { Queue } from 'bullmq';
import { Batcher } from './batcher';
import type { Team } from './members';
import type { Session } from './membership';
import type { JobData, QueuedStep } from './messages';
import { openQueue, QUEUE_KINDS, queueName, removeQueues, type QueueKind } from './queues';

/** One job goes to one worker, so a burst is cut into several that the workers can share. */
const JOB_LIMITS = { items: 16, chars: 256 * 1024 };

/** A gateway's end of one queue. */
class Producer {
  /** The jobs of all gateways, as of the last `count`. */
  counts = { waiting: 0, active: 0 };
  readonly #queue: Queue<JobData>;
  readonly #batcher = new Batcher<QueuedStep>(JOB_LIMITS, (steps) => this.addJob(steps));

  constructor(
    private readonly session: Session,
    kind: QueueKind,
    readonly revision: string,
  ) {
    this.#queue = openQueue(session.redis, kind, revision);
    // A removal that was cut short leaves a queue paused.
    this.#queue.resume().catch(session.end);
  }

  /** Adds a step to the job that this turn of the event loop is gathering. */
  add(step: QueuedStep): Promise<unknown> {
    return this.#batcher.add(step, step.input.length);
  }

  addJob(steps: QueuedStep[]): Promise<unknown> {
    return this.#queue.add('steps', { replyTo: this.session.id, steps });
  }

  async count(): Promise<void> {
    const { waiting = 0, active = 0 } = await this.#queue.getJobCounts('waiting', 'active');
    this.counts = { waiting, active };
  }

  close(): void {
    this.#queue.close().catch(() => {});
  }
}

/** The queues that a gateway has open, for as long as its session lasts and Redis keeps its data. */
export class Producers {
  readonly #byName = new Map<string, Producer>();

  constructor(readonly session: Session) {}

  get(kind: QueueKind, revision: string): Producer {
    const name = queueName(kind, revision);
    const producer = this.#byName.get(name) ?? new Producer(this.session, kind, revision);
    this.#byName.set(name, producer);
    return producer;
  }

  /** How many jobs a revision's queues held at the last `maintain`. */
  jobCount(revision: string, state: 'waiting' | 'active'): number {
    const producers = QUEUE_KINDS.map((kind) => this.#byName.get(queueName(kind, revision)));
    return producers.reduce((sum, producer) => sum + (producer?.counts[state] ?? 0), 0);
  }

  /** Counts the jobs, and removes the queues of the revisions that no member uses any more. */
  async maintain({ members, revisions: registered }: Team): Promise<void> {
    const { redis } = this.session;
    const used = new Set(members.flatMap(({ revisions }) => revisions));
    const open = [...this.#byName.values()].map(({ revision }) => revision);
    const unused = new Set([...open, ...registered].filter((each) => !used.has(each)));
    for (const [name, producer] of this.#byName) {
      if (!unused.has(producer.revision)) continue;
      this.#byName.delete(name);
      producer.close();
    }
    await Promise.all([
      ...[...unused].map((revision) => removeQueues(redis, revision)),
      ...[...this.#byName.values()].map((producer) => producer.count()),
    ]);
  }

  close(): void {
    for (const producer of this.#byName.values()) producer.close();
  }
}
