import {
  HintgateError,
  messageOf,
  nestsDeeperThan,
  type Dispatcher,
  type Logger,
  type Operation,
  type Output,
  type Step,
  type TeamStatus,
  type Work,
} from '@hintgate/protocol';
import { noWorker, queueRefused, queueUnavailable, unsendable, workerLost } from './faults';
import { isAlive, liveWorkers, type Team, type WorkerInfo } from './members';
import type { RedisAddress } from './connection';
import { Membership, type Session } from './membership';
import { cancelStep, readReplies, type QueuedStep, type Reply } from './messages';
import { Producers } from './producers';
import { addSpans } from './spans';

/** A step that brings its worker down must not bring down all of them. */
const MOST_WORKERS_LOST = 3;
/** After Redis was away or emptied, workers get this long to announce themselves again. */
const REJOIN_MS = 1500;
const MAINTENANCE_MS = 1000;
/** A deeper input could overflow the stack inside a source, whose breaker would count that. */
const DEEPEST_INPUT = 1000;

export interface DispatcherOptions extends RedisAddress {
  /** Names this gateway's store. */
  store: string;
  /** Called at each heartbeat while a live gateway that joined earlier has another store. */
  onStoreMismatch(): void;
  /** How long workers may take to follow a change of config. */
  reloadGraceMs: number;
  log: Logger;
}

/** A step that this gateway is waiting for. */
interface PendingStep {
  step: QueuedStep;
  work: Work;
  start: number;
  /** A `held` step has no worker. It stays on the gateway until one appears or none is expected. */
  state: { kind: 'queued' } | { kind: 'held'; since: number };
  timesQueued: number;
  workersLost: number;
  resolve(output: unknown): void;
  reject(error: HintgateError): void;
  stopListening(this: void): void;
}

/** Adds steps to the queues of their sources, and waits for the replies on its own channel. */
export class QueueDispatcher implements Dispatcher {
  readonly #membership: Membership;
  readonly #pending = new Map<string, PendingStep>();
  #producers: Producers | undefined;
  #workers: WorkerInfo[] = [];
  /** The revisions in the config, each with the time until which workers may not know it yet. */
  #revisions: Map<string, number> | undefined;
  #rejoinUntil: number | undefined;
  #maintainAt = 0;
  #lastId = 0;

  constructor(private readonly options: DispatcherOptions) {
    const { url, tls, store, log } = options;
    this.#membership = new Membership({
      url,
      tls,
      log,
      info: () => ({ kind: 'gateway', store, revisions: this.#configured }),
      onHeartbeat: (team, session, sentAt) => this.#onHeartbeat(team, session, sentAt),
      onMessage: (message, { redis, end }) => {
        readReplies(redis, message)
          .then((replies) => replies.forEach((reply) => this.#onReply(reply)))
          .catch(end);
      },
      onSessionEnd: () => {
        this.#producers?.close();
        this.#producers = undefined;
        this.#workers = [];
        for (const pending of this.#pending.values())
          this.#fail(pending, queueUnavailable(pending.step.source));
      },
    });
  }

  /** Resolves once Redis has answered, or has been found unreachable. */
  get started(): Promise<void> {
    return this.#membership.started;
  }

  get #configured(): string[] {
    return [...(this.#revisions?.keys() ?? [])];
  }

  configure(revisions: string[]): void {
    const before = this.#revisions;
    const until = before ? performance.now() + this.options.reloadGraceMs : 0;
    this.#revisions = new Map(revisions.map((each) => [each, before?.get(each) ?? until]));
  }

  async run<Op extends Operation>(step: Step<Op>, work: Work): Promise<Output<Op>> {
    const { deadline, span, owner } = work;
    const { session } = this.#membership;
    if (deadline.reason) throw deadline.reason;
    if (!session) throw queueUnavailable(step.source);
    const queued: QueuedStep = {
      ...step,
      id: `${session.id}-${++this.#lastId}`,
      input: serialiseInput(step),
      deadline: this.#membership.now() + deadline.remainingMs,
      owner,
      traceparent: span.trace?.traceparent,
    };
    return new Promise((resolve, reject) => {
      const pending: PendingStep = {
        step: queued,
        work,
        start: performance.now(),
        state: { kind: 'queued' },
        timesQueued: 0,
        workersLost: 0,
        resolve: resolve as PendingStep['resolve'],
        reject,
        stopListening: deadline.onAbort((reason) => this.#fail(pending, reason)),
      };
      this.#pending.set(queued.id, pending);
      // With no time left, it only waits for its deadline's timer, which is about to fail it.
      if (deadline.remainingMs > 0) this.#enqueue(pending);
    });
  }

  status(): Omit<TeamStatus, 'cache'> {
    const configured = this.#configured;
    const unserved = configured.filter((revision) => !this.#isServed(revision)).length;
    const problems = [];
    if (!this.#membership.session) problems.push('Redis is unreachable, so no source can be read.');
    else if (unserved > 0)
      problems.push(`${unserved} of ${configured.length} sources have no live worker.`);
    const served = new Map(this.#workers.flatMap(({ serves }) => Object.entries(serves)));
    return {
      queue: this.#membership.breakerState,
      problems,
      workers: this.#workers.map(({ name, serves, active }) => ({
        id: name,
        sources: [...new Set(Object.values(serves))],
        active,
      })),
      queues: [...served].map(([revision, source]) => ({
        name: `${source}@${revision.slice(0, 6)}`,
        sources: [source],
        waiting: this.#producers?.jobCount(revision, 'waiting') ?? 0,
        active: this.#producers?.jobCount(revision, 'active') ?? 0,
      })),
    };
  }

  close(): void {
    this.#membership.close();
  }

  #isServed(revision: string): boolean {
    return this.#workers.some(({ serves }) => revision in serves);
  }

  #enqueue(pending: PendingStep): void {
    const { step } = pending;
    if (!this.#producers || !this.#isServed(step.revision)) return this.#hold(pending);
    pending.state = { kind: 'queued' };
    pending.timesQueued++;
    const producer = this.#producers.get(
      step.op === 'version' ? 'versions' : 'steps',
      step.revision,
    );
    // Any step of a lost job may be what killed the worker, so each now gets a job of its own.
    const added = pending.workersLost > 0 ? producer.addJob([step]) : producer.add(step);
    added.catch((error: unknown) => {
      if (!this.#pending.has(step.id)) return;
      this.options.log.warn(
        { source: step.source, error: messageOf(error) },
        'Redis refused a job',
      );
      this.#fail(pending, queueRefused(step.source));
    });
  }

  /** A worker may just have started, or left with a reply on its way, so Redis is asked again. */
  #hold(pending: PendingStep): void {
    pending.state = { kind: 'held', since: performance.now() };
    this.#membership.announce();
  }

  #onReply(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    if (!pending) return;
    if (reply.kind === 'lost') {
      if (++pending.workersLost < MOST_WORKERS_LOST) this.#enqueue(pending);
      else this.#fail(pending, workerLost(pending.step.source));
      return;
    }
    this.#forget(pending, pending.timesQueued > 1);
    const error = reply.kind === 'failed' ? HintgateError.fromJSON(reply.error) : undefined;
    addSpans(pending.work.span, pending.step, pending.start, reply, error);
    if (reply.kind === 'done') pending.resolve(reply.output);
    else pending.reject(error as HintgateError);
  }

  #fail(pending: PendingStep, error: HintgateError): void {
    this.#forget(pending, pending.timesQueued > 0);
    pending.work.span.child('queue', { source: pending.step.source }, pending.start).end(error);
    pending.reject(error);
  }

  #forget({ step, stopListening }: PendingStep, mayStillRun: boolean): void {
    this.#pending.delete(step.id);
    stopListening();
    const { session } = this.#membership;
    const remainingMs = step.deadline - this.#membership.now();
    // If the cancellation is lost, so is the session, and workers stop all the steps of that.
    if (session && mayStillRun && remainingMs > 0)
      cancelStep(session.redis, step.id, remainingMs).catch(session.end);
  }

  #onHeartbeat(team: Team, session: Session, sentAt: number): void {
    const self = team.members.findIndex(({ id }) => id === session.id);
    const older = team.members.slice(0, self).filter(isAlive);
    if (older.some((member) => member.kind === 'gateway' && member.store !== this.options.store))
      this.options.onStoreMismatch();

    this.#workers = liveWorkers(team);
    if (team.rejoined) {
      // Whatever was in the queues may be gone, their settings included.
      this.#producers?.close();
      this.#producers = new Producers(session);
      this.#rejoinUntil = this.#rejoinUntil === undefined ? 0 : sentAt + REJOIN_MS;
      this.#maintainAt = sentAt + REJOIN_MS;
      for (const pending of this.#pending.values()) this.#enqueue(pending);
    }
    for (const pending of this.#pending.values()) this.#review(pending, sentAt);
    if (sentAt >= this.#maintainAt) {
      this.#maintainAt = sentAt + MAINTENANCE_MS;
      // Another gateway may be removing the same queues. What is left is tried again next time.
      this.#producers?.maintain(team).catch(() => {});
    }
  }

  /** Holds a step whose workers have all gone, and queues or fails a step that is being held. */
  #review(pending: PendingStep, sentAt: number): void {
    const { source, revision } = pending.step;
    if (pending.state.kind === 'queued') {
      if (!this.#workers.some(({ revisions }) => revisions.includes(revision))) this.#hold(pending);
    } else if (this.#isServed(revision)) {
      this.#enqueue(pending);
    } else if (pending.state.since <= sentAt && !this.#expectsWorker(revision)) {
      const neverQueued = pending.timesQueued === 0;
      this.#fail(
        pending,
        neverQueued ? noWorker(source, revision, this.#workers) : workerLost(source),
      );
    }
  }

  #expectsWorker(revision: string): boolean {
    const now = performance.now();
    if (now < (this.#rejoinUntil ?? 0)) return true;
    const isNew = now < (this.#revisions?.get(revision) ?? 0);
    return isNew && this.#workers.some(({ lacks }) => !lacks.includes(revision));
  }
}

function serialiseInput({ source, input }: Step): string {
  if (nestsDeeperThan(input, DEEPEST_INPUT))
    throw unsendable(source, `They nest more than ${DEEPEST_INPUT} levels deep.`);
  try {
    return JSON.stringify(input);
  } catch (error) {
    throw unsendable(source, error);
  }
}
