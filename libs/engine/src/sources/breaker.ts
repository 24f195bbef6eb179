import { HintgateError, type BreakerState } from '@hintgate/protocol';
import {
  circuitBreaker,
  CircuitState,
  ConsecutiveBreaker,
  ExponentialBackoff,
  handleWhen,
  isBrokenCircuitError,
  noJitterGenerator,
  type CircuitBreakerPolicy,
} from 'cockatiel';

const FAILURES_TO_OPEN = 5;

/** Faults of the queue and of the caller say nothing about a source. */
const NOT_THE_SOURCE = new Set([
  'no_worker',
  'queue_unavailable',
  'worker_lost',
  'statement_timeout',
]);

function isSourceFault(error: Error): boolean {
  if (!(error instanceof HintgateError) || NOT_THE_SOURCE.has(error.reason)) return false;
  return (
    error.kind === 'failed' || error.kind === 'unavailable' || error.reason === 'source_timeout'
  );
}

/** Five faults in a row cut a source off, until one probe at a time finds it working. */
export class SourceBreaker {
  readonly #policy: CircuitBreakerPolicy = circuitBreaker(handleWhen(isSourceFault), {
    breaker: new ConsecutiveBreaker(FAILURES_TO_OPEN),
    halfOpenAfter: new ExponentialBackoff({
      initialDelay: 1000,
      maxDelay: 5000,
      generator: noJitterGenerator,
    }),
  });
  #lastFault = '';
  /** A fault has come since the last success. Until one does, calls need not pay for the policy. */
  #suspect = false;

  constructor(readonly source: string) {
    this.#policy.onSuccess(() => (this.#suspect = this.state === 'open'));
    this.#policy.onFailure(({ handled, reason }) => {
      if (!handled || !('error' in reason)) return;
      this.#suspect = true;
      this.#lastFault = reason.error.message;
    });
  }

  get state(): BreakerState {
    if (this.#policy.state === CircuitState.Closed) return 'closed';
    return this.#policy.state === CircuitState.HalfOpen ? 'half_open' : 'open';
  }

  run<T>(call: () => Promise<T>): Promise<T> {
    if (!this.#suspect) return call().catch(this.#count);
    // Left to the policy, these calls would wait for a probe that may take the whole timeout.
    if (this.state === 'half_open') return Promise.reject(this.#refusal());
    return this.#policy.execute(call).catch((error: unknown) => {
      throw isBrokenCircuitError(error) ? this.#refusal() : error;
    });
  }

  readonly #count = (error: Error): Promise<never> =>
    this.state === 'closed'
      ? this.#policy.execute(() => Promise.reject(error))
      : Promise.reject(error);

  #refusal(): HintgateError {
    return new HintgateError(
      'unavailable',
      'breaker_open',
      `Source "${this.source}" keeps failing, and will be tried again shortly. ${this.#lastFault}`,
      { source: this.source, retry_after_ms: 1000 },
    );
  }
}
