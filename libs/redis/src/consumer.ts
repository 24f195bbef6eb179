import { hostname } from 'node:os';
import { endsWithin, type Logger } from '@hintgate/protocol';
import { Worker } from 'bullmq';
import { isRefusal, type RedisAddress } from './connection';
import { liveWorkers, type Team, type WorkerInfo } from './members';
import { Membership, type Session } from './membership';
import { CANCELLATIONS, type JobData } from './messages';
import { JobProcessor, type ProcessorOptions } from './processor';
import { BULLMQ_OPTIONS, queueName } from './queues';

/** On shutdown, the jobs that are unfinished after this long are left to other workers. */
const DRAIN_MS = 15_000;
/** After this silence, the next worker in line takes over the version checks. */
const TAKE_OVER_MS = 1500;

const WORKER_OPTIONS = {
  ...BULLMQ_OPTIONS,
  // Each source limits its own steps, and lets waiting callers in by turns. A limit on jobs would
  // put everybody in one line behind the busiest caller.
  concurrency: 100_000,
  // A job whose worker has died or frozen fails within two seconds. It is not run again as a whole,
  // since only its gateway knows which of its steps are still wanted.
  lockDuration: 1250,
  lockRenewTime: 250,
  stalledInterval: 250,
  maxStalledCount: 0,
  // A frozen worker can swallow the signal of a new job, so the others look every second.
  drainDelay: 1,
};

export interface ConsumerOptions extends ProcessorOptions, RedisAddress {
  sources(): Pick<WorkerInfo, 'serves' | 'lacks'>;
  log: Logger;
}

/** Runs a BullMQ worker on each queue of the sources that this process serves. */
export class QueueConsumer {
  readonly name = `${hostname()}-${process.pid}`;
  readonly #membership: Membership;
  readonly #processor: JobProcessor;
  /** The workers that take new jobs, by the name of their queue. */
  readonly #taking = new Map<string, Worker<JobData>>();
  /** The revision of every open worker, including those that are only finishing their jobs. */
  readonly #open = new Map<Worker<JobData>, string>();
  #draining = false;

  constructor(private readonly options: ConsumerOptions) {
    this.#processor = new JobProcessor(this.name, () => this.#membership.now(), options);
    this.#membership = new Membership({
      url: options.url,
      tls: options.tls,
      log: options.log,
      info: () => this.#info(),
      channels: [CANCELLATIONS],
      onMessage: (id) => this.#processor.cancel(({ step }) => step.id === id),
      onHeartbeat: (team, session, sentAt) => {
        this.#chooseQueues(team, session);
        // A gateway that has left, or has lost its session, will never read its replies.
        const present = new Set(team.members.map(({ id }) => id));
        this.#processor.cancel(({ replyTo, start }) => start < sentAt && !present.has(replyTo));
      },
      onSessionEnd: () => {
        for (const worker of this.#open.keys()) void worker.close(true);
        this.#open.clear();
        this.#taking.clear();
        this.#processor.cancel(() => true);
      },
    });
  }

  /** Resolves once it has announced itself, or has found Redis unreachable. */
  get started(): Promise<void> {
    return this.#membership.started;
  }

  get problems(): string[] {
    if (this.#draining) return ['This worker is shutting down.'];
    return this.#membership.session ? [] : ['Redis is unreachable.'];
  }

  /** Acts on a change of `sources` without waiting for the next heartbeat. */
  announce(): void {
    this.#membership.announce();
  }

  /** Takes no more jobs, and finishes those that it has. */
  async close(): Promise<void> {
    this.#draining = true;
    this.announce();
    await endsWithin(DRAIN_MS, Promise.all([...this.#open.keys()].map((each) => each.close())));
    this.#membership.close();
  }

  #info(): WorkerInfo {
    const { serves, lacks } = this.#draining ? { serves: {}, lacks: [] } : this.options.sources();
    const revisions = [...new Set([...Object.keys(serves), ...this.#open.values()])];
    const { name } = this;
    return { kind: 'worker', name, serves, lacks, revisions, active: this.#processor.active };
  }

  #chooseQueues(team: Team, session: Session): void {
    const responsive = liveWorkers(team).filter(({ silentMs }) => silentMs < TAKE_OVER_MS);
    const wanted = new Map<string, string>();
    for (const revision of Object.keys(this.#info().serves)) {
      wanted.set(queueName('steps', revision), revision);
      const longestServing = responsive.find(({ serves }) => revision in serves);
      if (longestServing?.id === session.id) wanted.set(queueName('versions', revision), revision);
    }
    for (const [queue, revision] of wanted) {
      if (!this.#taking.has(queue)) this.#startWorker(queue, revision, session);
    }
    for (const [queue, worker] of this.#taking) {
      if (wanted.has(queue)) continue;
      this.#taking.delete(queue);
      void worker.close();
    }
  }

  #startWorker(queue: string, revision: string, { redis, end }: Session): void {
    const worker = new Worker<JobData>(queue, ({ data }) => this.#processor.process(redis, data), {
      ...WORKER_OPTIONS,
      connection: redis,
    });
    worker.on('failed', (job) => {
      if (job) this.#processor.reportLost(redis, job.data).catch(end);
    });
    worker.on('error', (error) => {
      // BullMQ would send a refused command again at once, for ever, while this worker seemed well.
      if (isRefusal(error)) end(error);
      else this.options.log.debug({ error: error.message }, 'Queue fault');
    });
    worker.on('closed', () => this.#open.delete(worker));
    this.#taking.set(queue, worker);
    this.#open.set(worker, revision);
  }
}
