import {
  Deadline,
  HintgateError,
  messageOf,
  Span,
  type Dispatcher,
  type Logger,
  type Step,
} from '@hintgate/protocol';
import type { Redis } from 'ioredis';
import {
  cancelledAmong,
  replySender,
  type JobData,
  type QueuedStep,
  type Reply,
  type StepResult,
} from './messages';

export interface ProcessorOptions {
  /** Runs the steps. */
  host: Dispatcher;
  /** These are called with each step's root span, before it runs and when it has ended. */
  startTrace(span: Span, traceparent: string | undefined): void;
  observe(span: Span): void;
  log: Logger;
}

interface RunningStep {
  step: QueuedStep;
  replyTo: string;
  start: number;
  deadline: Deadline;
}

/** Runs the steps of a job side by side, and answers each as soon as it ends. */
export class JobProcessor {
  readonly #running = new Set<RunningStep>();

  constructor(
    private readonly workerName: string,
    private readonly redisNow: () => number,
    private readonly options: ProcessorOptions,
  ) {}

  get active(): number {
    return this.#running.size;
  }

  /** A step's failure is its reply. The job fails only if Redis does not take a command. */
  async process(redis: Redis, { replyTo, steps }: JobData): Promise<void> {
    const now = this.redisNow();
    const start = performance.now();
    const batch = steps
      .filter((step) => step.deadline > now)
      .map((step) => ({ step, replyTo, start, deadline: new Deadline(step.deadline - now) }));
    if (batch.length === 0) return;
    // The steps are registered before the lookup, so no cancellation can fall between the two.
    for (const running of batch) this.#running.add(running);
    try {
      const cancelled = await cancelledAmong(
        redis,
        batch.map(({ step }) => step.id),
      );
      const send = replySender(redis, replyTo);
      await Promise.all(
        batch.map(async (running) => {
          const { step, deadline } = running;
          const reply = cancelled.includes(step.id) ? undefined : await this.#run(step, deadline);
          this.#release(running);
          if (reply) await send(reply);
        }),
      );
    } catch (error) {
      for (const { deadline } of batch) deadline.abort();
      throw error;
    } finally {
      for (const running of batch) this.#release(running);
    }
  }

  /** Tells the gateway of a failed job, so that it can queue the unanswered steps again. */
  async reportLost(redis: Redis, { replyTo, steps }: JobData): Promise<void> {
    const send = replySender(redis, replyTo);
    await Promise.all(
      steps.map(({ id }) => send(JSON.stringify({ id, kind: 'lost' } satisfies Reply))),
    );
  }

  cancel(matches: (running: RunningStep) => boolean): void {
    for (const running of this.#running) if (matches(running)) running.deadline.abort();
  }

  #release(running: RunningStep): void {
    running.deadline.release();
    this.#running.delete(running);
  }

  /** Returns the reply as JSON text, or nothing if the gateway has stopped waiting for it. */
  async #run(step: QueuedStep, deadline: Deadline): Promise<string | undefined> {
    const { id, source, revision, op, owner } = step;
    const worker = this.workerName;
    const span = new Span('step', { source, op, worker });
    const serialise = (result: StepResult): string => {
      const workerMs = performance.now() - span.start;
      const sourceMs = span.children[0]?.duration;
      return JSON.stringify({ id, ...result, worker, workerMs, sourceMs } satisfies Reply);
    };
    try {
      this.options.startTrace(span, step.traceparent);
      const input = JSON.parse(step.input) as Step['input'];
      const work = { deadline, span, owner };
      const output = await this.options.host.run({ source, revision, op, input }, work);
      const reply = serialise({ kind: 'done', output });
      span.end();
      return reply;
    } catch (thrown) {
      const error = thrown instanceof HintgateError ? thrown : this.#internalError(step, thrown);
      span.end(error);
      if (deadline.reason) return undefined;
      try {
        return serialise({ kind: 'failed', error: error.toJSON() });
      } catch (cause) {
        // A module can put anything in an error's details.
        return serialise({ kind: 'failed', error: this.#internalError(step, cause).toJSON() });
      }
    } finally {
      this.options.observe(span);
    }
  }

  #internalError({ source, op }: QueuedStep, cause: unknown): HintgateError {
    this.options.log.error({ source, op, error: messageOf(cause) }, 'A step failed');
    const message = `Hintgate failed. The log of worker ${this.workerName} has the cause.`;
    return new HintgateError('internal', 'internal_error', message);
  }
}
