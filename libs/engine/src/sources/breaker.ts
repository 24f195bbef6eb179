import { HintgateError, type BreakerState, type SourceState } from '@hintgate/protocol';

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

type State =
  | { name: 'closed'; faults: number; isUntried?: true }
  | { name: 'open' | 'half_open'; cause: string; pauseMs: number; probeAt: number };

/**
 * Five faults in a row cut a source off, until one probe at a time finds it working. A call may
 * also end in neither a success nor a fault, which cockatiel's breaker would take for a success.
 */
export class Breaker {
  #state: State = { name: 'closed', faults: 0, isUntried: true };

  constructor(
    private readonly source: string,
    private readonly now = (): number => performance.now(),
  ) {}

  get state(): BreakerState {
    return this.#state.name;
  }

  get health(): SourceState {
    if (this.#state.name !== 'closed') return 'cut_off';
    if (this.#state.faults > 0) return 'failing';
    return this.#state.isUntried ? 'untried' : 'working';
  }

  /** With `onFault`, a fault is not counted, and that is called instead. */
  async run<T>(send: () => Promise<T>, onFault?: () => void): Promise<T> {
    const before = this.#state;
    const isProbe = before.name !== 'closed';
    if (isProbe) {
      if (before.name === 'half_open' || this.now() < before.probeAt)
        throw this.#refusal(before.cause);
      this.#state = { ...before, name: 'half_open' };
    }
    try {
      const value = await send();
      if (isProbe || this.#state.name === 'closed') this.#state = { name: 'closed', faults: 0 };
      return value;
    } catch (error) {
      if (isProbe) this.#state = before;
      if (!isSourceFault(error)) throw error;
      if (onFault) onFault();
      else if (isProbe) this.#open(error, Math.min(2 * before.pauseMs, LONGEST_PAUSE_MS));
      else if (this.#state.name === 'closed' && ++this.#state.faults >= FAILURES_TO_OPEN)
        this.#open(error, FIRST_PAUSE_MS);
      throw error;
    }
  }

  #open({ message }: HintgateError, pauseMs: number): void {
    this.#state = { name: 'open', cause: message, pauseMs, probeAt: this.now() + pauseMs };
  }

  #refusal(cause: string): HintgateError {
    return new HintgateError(
      'unavailable',
      'breaker_open',
      `Source "${this.source}" keeps failing, and will be tried again shortly. ${cause}`,
      { source: this.source, retry_after_ms: 1000 },
    );
  }
}
