import { Deadline, HintgateError, sharedCheck } from '@hintgate/protocol';
import type { Address } from '@hintgate/connect/address';
import type { Engine, Run } from './engine';
import { sourceError } from './faults';
import { Pool } from './pool';

/** One source's way to its server. */
export class Server {
  readonly pool: Pool;

  constructor(
    readonly name: string,
    readonly address: Address,
    readonly engine: Engine,
    readonly timeoutMs: number,
  ) {
    this.pool = new Pool(engine.connect);
  }

  /** Runs the gateway's own statements, whose faults are the source's. */
  async read<Result>(deadline: Deadline, read: (run: Run) => Promise<Result>): Promise<Result> {
    try {
      return await read((statement) => this.pool.run(statement, deadline));
    } catch (error) {
      throw this.errorOf(error as Error);
    }
  }

  /** A check that callers share has a deadline of its own, since the first of them may leave. */
  shared<Result>(check: (run: Run) => Promise<Result>): (deadline: Deadline) => Promise<Result> {
    const expired = (): HintgateError =>
      new HintgateError(
        'timeout',
        'source_timeout',
        `Source "${this.name}" did not answer within its timeout_ms of ${this.timeoutMs}.`,
      );
    const join = sharedCheck<Result, void>(() => {
      const own = new Deadline(this.timeoutMs, expired);
      return this.read(own, check).finally(() => own.release());
    }, this.timeoutMs);
    return (deadline) => deadline.race(join());
  }

  errorOf(error: Error): HintgateError {
    if (error instanceof HintgateError) return error;
    return sourceError(this.name, this.address, this.engine.fault(error), error);
  }
}
