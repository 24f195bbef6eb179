import { setTimeout as sleep } from 'node:timers/promises';
import {
  Deadline,
  HintgateError,
  messageOf,
  type Operation,
  type Output,
  type Source,
  type SourceInfo,
  type Step,
  type Work,
} from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { FairGate } from './fair-gate';
import { performers } from './perform';

const RETRY_AFTER_MS = 25;

/** These run a statement that can be slow through no fault of the source. */
const STATEMENT_OPERATIONS = new Set<Operation>(['query', 'sample', 'profile']);

/** One source behind its concurrency cap, its timeout and its retries. */
export class HostedSource {
  readonly #gate: FairGate;
  readonly #dbSystem: string | undefined;
  #opening: Promise<Source> | undefined;
  #opened: Source | undefined;

  constructor(
    readonly info: SourceInfo,
    private readonly opener: () => Promise<Source>,
  ) {
    this.#gate = new FairGate(info.name, info.concurrency);
    this.#dbSystem = info.role === 'database' ? dialectOf(info).system : undefined;
  }

  open(): Promise<Source> {
    return (this.#opening ??= this.opener().catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    }));
  }

  async run<Op extends Operation>(step: Step<Op>, work: Work): Promise<Output<Op>> {
    if (work.deadline.reason) throw work.deadline.reason;
    // Every cached read waits for a version, so that check does not queue behind slow statements.
    const needsPlace = step.op !== 'version';
    const entering = needsPlace && this.#gate.enter(work.owner, work.deadline);
    if (entering) await entering;
    const span = work.span.child('source', {
      source: step.source,
      type: this.info.type,
      op: step.op,
      db_system: this.#dbSystem,
    });
    const deadline = new Deadline(this.info.timeoutMs, () => this.#timedOut(step.op));
    const stopListening = work.deadline.onAbort((reason) => deadline.abort(reason));
    try {
      for (let attempt = 0; ; attempt++) {
        try {
          if (deadline.reason) throw deadline.reason;
          const source = this.#opened ?? (this.#opened = await deadline.race(this.open()));
          const result = performers[step.op](source, step.input, {
            deadline,
            span,
            owner: work.owner,
          });
          if (!result) throw new Error(`It cannot do "${step.op}".`);
          const output = await deadline.race(result);
          span.end();
          return output;
        } catch (thrown) {
          const error = deadline.reason ?? this.#asFault(thrown);
          if (error.kind !== 'unavailable' || attempt >= this.info.retries) {
            span.end(error);
            throw error;
          }
          await sleep(RETRY_AFTER_MS * 2 ** attempt * (0.5 + Math.random()));
        }
      }
    } finally {
      stopListening();
      deadline.release();
      if (needsPlace) this.#gate.leave(work.owner);
    }
  }

  async close(): Promise<void> {
    const source = await this.#opening?.catch(() => undefined);
    await source?.close?.();
  }

  #timedOut(op: Operation): HintgateError {
    const { name, timeoutMs } = this.info;
    const [reason, message] = STATEMENT_OPERATIONS.has(op)
      ? [
          'statement_timeout',
          `The statement ran for ${timeoutMs} ms on "${name}" and was stopped. Make it cheaper.`,
        ]
      : [
          'source_timeout',
          `Source "${name}" did not answer within its timeout_ms of ${timeoutMs}.`,
        ];
    return new HintgateError('timeout', reason, message, { source: name });
  }

  #asFault(thrown: unknown): HintgateError {
    if (thrown instanceof HintgateError) return thrown;
    const { name } = this.info;
    return new HintgateError(
      'failed',
      'source_failed',
      `Source "${name}" failed: ${messageOf(thrown)}`,
      { source: name },
    );
  }
}
