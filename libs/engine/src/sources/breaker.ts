import { HintgateError, type BreakerState } from '@hintgate/protocol';

const FAILURES_TO_OPEN = 5;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5000;

/** Faults of the queue and of the caller say nothing about a source. */
const NOT_THE_SOURCE = new Set([
  'no_worker',
  'queue_unavailable',
  'worker_lost',
  'statement_timeout',
]);

function isSourceFault(error: unknown): error is HintgateError {
  if (!(error instanceof HintgateError) || NOT_THE_SOURCE.has(error.reason)) return false;
  return (
    error.kind === 'failed' || error.kind === 'unavailable' || error.reason === 'source_timeout'
  );
}

/**
 * Five faults in a row cut a source off, until one probe at a time finds it working. A call may
 * also end in neither a success nor a fault, which cockatiel's breaker would take for a success.
 */
export class SourceBreaker {
  #state: BreakerState = 'closed';
  #faults = 0;
  #lastFault = '';
  #probeAt = 0;

  constructor(
    readonly source: string,
    private readonly now = (): number => performance.now(),
  ) {}

  get state(): BreakerState {
    return this.#state;
  }

  run<T>(call: () => Promise<T>): Promise<T> {
    if (this.#state === 'closed') return call().then(this.#succeeded, this.#failed);
    if (this.#state === 'open' && this.now() >= this.#probeAt) return this.#probe(call);
    return Promise.reject(this.#refusal());
  }

  readonly #succeeded = <T>(value: T): T => {
    if (this.#state === 'closed') this.#faults = 0;
    return value;
  };

  readonly #failed = (error: unknown): never => {
    if (this.#state === 'closed') this.#count(error);
    throw error;
  };

  async #probe<T>(call: () => Promise<T>): Promise<T> {
    this.#state = 'half_open';
    try {
      const value = await call();
      this.#state = 'closed';
      return this.#succeeded(value);
    } catch (error) {
      this.#state = 'open';
      this.#count(error);
      throw error;
    }
  }

  #count(error: unknown): void {
    if (!isSourceFault(error)) return;
    this.#lastFault = error.message;
    const failedProbes = ++this.#faults - FAILURES_TO_OPEN;
    if (failedProbes < 0) return;
    this.#state = 'open';
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** failedProbes, LONGEST_PAUSE_MS);
    this.#probeAt = this.now() + pause;
  }

  #refusal(): HintgateError {
    return new HintgateError(
      'unavailable',
      'breaker_open',
      `Source "${this.source}" keeps failing, and will be tried again shortly. ${this.#lastFault}`,
      { source: this.source, retry_after_ms: 1000 },
    );
  }
}
