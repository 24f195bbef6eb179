import {
  HintgateError,
  type Dispatcher,
  type Logger,
  type Operation,
  type Output,
  type Step,
  type TeamStatus,
  type Work,
} from '@hintgate/protocol';
import { noWorker, queueUnavailable, workerLost } from './faults';
import type { Lane } from './lane';
import { Link, type Party, type Session } from './link';
import { storesOfElders, type Roll } from './members';
import { receiveReplies, type Reply } from './messages';
import { addSpans, send, type Pending } from './pending';
import { Roster } from './roster';

/** A step that brings its worker down must not bring down all of them. */
const MOST_WORKERS_TRIED = 3;
/** After Redis was away or emptied, how long workers get to announce themselves again. */
const REJOIN_MS = 1500;

export interface DispatcherOptions {
  url: string;
  /** Names this gateway's store. */
  store: string;
  /** Called at each heartbeat with the store of each live gateway that joined before this one. */
  onElder(store: string): void;
  /** How long after a change of config workers may take to follow it. */
  followMs: number;
  log: Logger;
}

/** Sends steps to workers over BullMQ, and sends them again when a worker dies or freezes. */
export class QueueDispatcher implements Dispatcher {
  readonly #link: Link;
  readonly #roster = new Roster();
  readonly #pending = new Map<number, Pending>();
  /** The revisions in force, each with the time until which workers may not know it yet. */
  #revisions: Map<string, number> | undefined;
  #session: Session | undefined;
  #since: number | undefined;
  #rejoinUntil = 0;
  #lastId = 0;

  constructor(private readonly options: DispatcherOptions) {
    const deliver = (reply: Reply, worker: string): void => this.#deliver(reply, worker);
    const party: Party = {
      note: () => ({ role: 'gateway', store: options.store, since: this.#since }),
      heard: (roll, session, askedAt) => this.#heard(roll, session, askedAt),
      received: (message, session) => receiveReplies(session, message, deliver),
      lost: () => {
        this.#session = undefined;
        this.#roster.clear();
        for (const pending of this.#pending.values())
          this.#fail(pending, queueUnavailable(pending.order));
      },
    };
    this.#link = new Link(options.url, 'gateway', party, options.log);
  }

  /** Resolves once Redis has answered, or has been found unreachable. */
  get started(): Promise<void> {
    return this.#link.tried;
  }

  configure(revisions: string[]): void {
    const before = this.#revisions;
    const until = before ? performance.now() + this.options.followMs : 0;
    this.#revisions = new Map(revisions.map((each) => [each, before?.get(each) ?? until]));
  }

  run<Op extends Operation>(step: Step<Op>, { deadline, span, owner }: Work): Promise<Output<Op>> {
    if (deadline.reason) return Promise.reject(deadline.reason);
    if (!this.#session) return Promise.reject(queueUnavailable(step));
    return new Promise((resolve, reject) => {
      const pending: Pending = {
        order: {
          id: ++this.#lastId,
          source: step.source,
          revision: step.revision,
          op: step.op,
          input: step.input,
          deadline: deadline.at + this.#link.clockOffset,
          owner,
          traceparent: span.trace?.traceparent,
        },
        span,
        start: performance.now(),
        lanes: [],
        strandedAt: undefined,
        resolve: resolve as Pending['resolve'],
        reject,
        stopListening: deadline.onAbort((reason) => this.#fail(pending, reason)),
      };
      this.#pending.set(pending.order.id, pending);
      const lane = this.#roster.choose(step);
      if (lane) send(pending, lane);
      else this.#strand(pending);
    });
  }

  status(): Omit<TeamStatus, 'cache'> {
    const revisions = [...(this.#revisions?.keys() ?? [])];
    const { alive } = this.#roster;
    const unserved = revisions.filter((each) => !alive.some((lane) => lane.accepts(each))).length;
    const problems = [];
    if (!this.#session) problems.push('Redis is unreachable, so no source can be read.');
    else if (unserved > 0)
      problems.push(`${unserved} of ${revisions.length} sources have no live worker.`);
    return { queue: this.#link.state, problems, ...this.#roster.status() };
  }

  close(): Promise<void> {
    return this.#link.close();
  }

  #heard({ now, unknown, members }: Roll, session: Session, askedAt: number): void {
    if (unknown) {
      // Whatever was in the queues is gone.
      this.#roster.clear();
      if (this.#since !== undefined) this.#rejoinUntil = performance.now() + REJOIN_MS;
    }
    this.#since ??= now;
    this.#session = session;
    for (const store of storesOfElders(members, now, session.id)) this.options.onElder(store);
    this.#roster.update(members, session);
    for (const pending of this.#pending.values()) this.#review(pending, askedAt);
  }

  #review(pending: Pending, askedAt: number): void {
    const { order, lanes, strandedAt } = pending;
    if (lanes.some((lane) => lane.working)) return;
    const held = lanes.some((lane) => lane.alive);
    if (lanes.length < MOST_WORKERS_TRIED) {
      const lane = this.#roster.choose(order);
      if (lane && (lane.responsive || !held)) return send(pending, lane);
      if (this.#expectsWorker(order.revision)) return;
    }
    if (held) return;
    if (strandedAt === undefined) return this.#strand(pending);
    if (strandedAt > askedAt) return;
    const notes = this.#roster.alive.map(({ member }) => member.note);
    const staying = notes.filter(({ draining }) => !draining);
    this.#fail(pending, lanes.length > 0 ? workerLost(order) : noWorker(order, staying));
  }

  /** A worker may just have started, or the last reply of one that left may be on its way. */
  #strand(pending: Pending): void {
    pending.strandedAt = performance.now();
    this.#link.beat();
  }

  #expectsWorker(revision: string): boolean {
    const now = performance.now();
    if (now < this.#rejoinUntil) return true;
    return (
      now < (this.#revisions?.get(revision) ?? 0) &&
      this.#roster.alive.some(({ member }) => !member.note.lacks.includes(revision))
    );
  }

  #deliver(reply: Reply, worker: string): void {
    const pending = this.#pending.get(reply.id);
    if (!pending) return;
    const lane = pending.lanes.findLast(({ member }) => member.id === worker);
    this.#finish(pending, lane);
    lane?.timed(pending.order, reply.source ?? reply.worker);
    const error = reply.error && HintgateError.fromJSON(reply.error);
    addSpans(pending, reply, lane?.member.note.name, error);
    if (error) pending.reject(error);
    else pending.resolve(reply.output);
  }

  #fail(pending: Pending, error: HintgateError): void {
    this.#finish(pending);
    pending.span.child('queue', { source: pending.order.source }, pending.start).end(error);
    pending.reject(error);
  }

  #finish(pending: Pending, answeredBy?: Lane): void {
    this.#pending.delete(pending.order.id);
    pending.stopListening();
    for (const lane of pending.lanes) lane.release(pending.order, lane === answeredBy);
  }
}
