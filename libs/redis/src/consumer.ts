import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Deadline,
  HintgateError,
  messageOf,
  Span,
  type Dispatcher,
  type Logger,
} from '@hintgate/protocol';
import { Worker, type Job } from 'bullmq';
import { connect, PREFIX } from './connection';
import { Link, type Party, type Session } from './link';
import type { WorkerNote } from './members';
import { sendReplies, type Batch, type Order, type Reply } from './messages';

/** What is unfinished by then goes to another worker. */
const DRAIN_MS = 15_000;

export interface ConsumerOptions {
  url: string;
  /** Runs the steps. */
  host: Dispatcher;
  offer(): Pick<WorkerNote, 'serves' | 'lacks'>;
  /** Called with each step's root span, before it runs and when it has ended. */
  startTrace(span: Span, traceparent: string | undefined): void;
  observe(span: Span): void;
  log: Logger;
}

/**
 * The worker's end of the queue. A job only delivers steps: it is finished once they have begun,
 * and each is answered when it ends. The gateway, which knows the deadline, does the retrying.
 */
export class QueueConsumer {
  readonly name = `${hostname()}-${process.pid}`;
  readonly #link: Link;
  /** By gateway and order. */
  readonly #running = new Map<string, Deadline>();
  /** The replies of this turn of the event loop, by gateway. */
  readonly #replies = new Map<string, string[]>();
  #session: Session | undefined;
  #stopTaking: (() => void) | undefined;
  #draining = false;

  constructor(private readonly options: ConsumerOptions) {
    const party: Party = {
      note: () => ({
        role: 'worker',
        name: this.name,
        ...options.offer(),
        active: this.active,
        draining: this.#draining,
      }),
      heard: (_roll, session) => {
        if (this.#session !== session) this.#takeJobs(session);
      },
      lost: () => {
        this.#session = undefined;
        this.#stopTaking?.();
        for (const deadline of this.#running.values()) deadline.abort();
      },
    };
    this.#link = new Link(options.url, 'worker', party, options.log);
  }

  /** Resolves once it has announced itself, or has found Redis unreachable. */
  get started(): Promise<void> {
    return this.#link.tried;
  }

  get active(): number {
    return this.#running.size;
  }

  get problems(): string[] {
    if (this.#draining) return ['This worker is shutting down.'];
    return this.#session ? [] : ['Redis is unreachable.'];
  }

  /** Tells the gateways of a changed offer without waiting for the next heartbeat. */
  announce(): void {
    this.#link.beat();
  }

  /** Asks for no more steps, finishes those that it has, and leaves nothing in Redis. */
  async close(): Promise<void> {
    this.#draining = true;
    this.announce();
    const end = Date.now() + DRAIN_MS;
    while (this.active + this.#replies.size > 0 && Date.now() < end) await sleep(10);
    await this.#link.close();
  }

  #takeJobs(session: Session): void {
    // BullMQ needs commands to wait while there is no connection.
    const connection = connect(this.options.url, {
      enableOfflineQueue: true,
      autoResendUnfulfilledCommands: true,
      maxRetriesPerRequest: null,
    });
    const closed = (): void => session.fail('The connection closed.');
    const take = async ({ data }: Job<Batch>): Promise<void> => {
      this.#begin(data);
      // Taking a job leaves a marker to wake other consumers. There are none, so it would only cost
      // this one two idle trips. BullMQ's next command, in the same write, looks for the next job.
      const { stream } = connection;
      stream.cork();
      process.nextTick(() => stream.uncork());
      connection.del(`${PREFIX}:${session.id}:marker`).catch(() => {});
    };
    const worker = new Worker<Batch>(session.id, take, {
      connection: connection.on('close', closed),
      prefix: PREFIX,
      drainDelay: 1,
      skipStalledCheck: true,
      skipLockRenewal: true,
    });
    worker.on('error', (error) => this.options.log.debug({ error: error.message }, 'Queue fault'));
    this.#session = session;
    this.#stopTaking = () => {
      this.#stopTaking = undefined;
      void worker.close(true);
      connection.off('close', closed).disconnect();
    };
  }

  #begin({ from, orders, cancelled }: Batch): void {
    const now = Date.now() + this.#link.clockOffset;
    for (const order of orders) {
      const key = `${from} ${order.id}`;
      if (order.deadline <= now || this.#running.has(key) || cancelled.includes(order.id)) continue;
      void this.#perform(from, key, order, new Deadline(order.deadline - now));
    }
    for (const id of cancelled) this.#running.get(`${from} ${id}`)?.abort();
  }

  async #perform(from: string, key: string, order: Order, deadline: Deadline): Promise<void> {
    const { id, source, op, owner } = order;
    const span = new Span('step', { source, op, worker: this.name });
    this.options.startTrace(span, order.traceparent);
    this.#running.set(key, deadline);
    const replyWith = (outcome: Pick<Reply, 'output' | 'error'>): string => {
      const inSource = span.children[0]?.duration;
      return JSON.stringify({
        id,
        output: outcome.output,
        error: outcome.error,
        worker: Math.round((performance.now() - span.start) * 1000),
        source: inSource && Math.round(inSource * 1000),
      } satisfies Reply);
    };
    try {
      const output = await this.options.host.run(order, { deadline, span, owner });
      this.#reply(from, replyWith({ output }));
      span.end();
    } catch (thrown) {
      const error = thrown instanceof HintgateError ? thrown : this.#internal(thrown, order);
      // The gateway has given up on such a step, or is about to, with a reason of its own.
      if (!deadline.reason) this.#reply(from, replyWith({ error: error.toJSON() }));
      span.end(error);
    }
    deadline.release();
    this.#running.delete(key);
    this.options.observe(span);
  }

  #reply(gateway: string, reply: string): void {
    const gathered = this.#replies.get(gateway);
    if (gathered) return void gathered.push(reply);
    const replies = [reply];
    this.#replies.set(gateway, replies);
    setImmediate(() => {
      this.#replies.delete(gateway);
      if (this.#session) sendReplies(this.#session, gateway, replies);
    });
  }

  #internal(thrown: unknown, { source, op }: Order): HintgateError {
    this.options.log.error({ source, op, error: messageOf(thrown) }, 'A step failed');
    const message = `Hintgate failed. The log of worker ${this.name} has the cause.`;
    return new HintgateError('internal', 'internal_error', message);
  }
}
