import { HintgateError, steadyNow, type SharedCounter } from '@hintgate/protocol';
import type { Rate } from '@hintgate/protocol/rate';

/** A gateway holds at most this share of a limit unspent, which bounds what others cannot use. */
const LEASE_SHARE = 0.01;
/** While the shared counter is away, it is asked again this often. */
const RETRY_MS = 1000;

/**
 * One account's requests in one period of the clock. A gateway leases requests from the shared
 * counter in blocks and spends them alone, so the limit is never passed and few requests wait.
 */
export class RateWindow {
  /** By the steady clock, so that a jump of the wall clock neither renews nor prolongs it. */
  readonly endsAt: number;
  /** How many periods lie between the epoch and this one. Gateways count together by it. */
  readonly #period: number;
  /** The shared total when last seen, plus what was admitted alone since. */
  #taken = 0;
  /** Leased and not yet spent. */
  #leased = 0;
  #spent = 0;
  /** Admitted while the shared counter was away. */
  #unreported = 0;
  #waiting = 0;
  #aloneUntil = 0;
  #leasing: Promise<void> | undefined;

  constructor(
    private readonly account: string,
    readonly rate: Rate,
    private readonly counter: () => SharedCounter | undefined,
    previous: RateWindow | undefined,
  ) {
    const now = Date.now();
    const period = Math.floor(now / rate.periodMs);
    // A wall clock that has fallen behind still shows the period that has just been used up.
    const repeats = previous?.rate.text === rate.text && previous.#period === period;
    this.#period = repeats ? period + 1 : period;
    this.endsAt = steadyNow() + rate.periodMs - (repeats ? 0 : now % rate.periodMs);
  }

  /** Counts one request, or rejects with `rate_limited`. */
  async take(): Promise<void> {
    while (this.#leased === 0) {
      if (this.#taken >= this.rate.requests) throw this.#refusal();
      const counter = this.counter();
      if (!counter || steadyNow() < this.#aloneUntil) {
        this.#taken++;
        this.#unreported++;
        return;
      }
      this.#waiting++;
      await (this.#leasing ??= this.#lease(counter));
      this.#waiting--;
    }
    this.#leased--;
    this.#spent++;
  }

  async #lease(counter: SharedCounter): Promise<void> {
    // The other calls of a batch start in this same turn, and one lease should cover them all.
    await Promise.resolve();
    const { requests, periodMs } = this.rate;
    const ahead = Math.min(this.#spent, Math.floor(requests * LEASE_SHARE));
    const wanted = Math.max(this.#waiting, ahead);
    const key = `${this.account}:${requests}:${periodMs}:${(this.#period + 1) * periodMs}`;
    const counted = await counter.add(key, wanted + this.#unreported, periodMs + RETRY_MS);
    this.#leasing = undefined;
    if (counted === undefined) {
      this.#aloneUntil = steadyNow() + RETRY_MS;
      return;
    }
    // A counter that restarted has forgotten what this gateway still knows.
    const before = Math.max(counted - wanted, this.#taken);
    this.#leased = Math.max(0, Math.min(wanted, requests - before));
    this.#taken = before + wanted;
    this.#unreported = 0;
  }

  #refusal(): HintgateError {
    const wait = Math.max(1, this.endsAt - steadyNow());
    return new HintgateError(
      'busy',
      'rate_limited',
      `This key's limit of ${this.rate.text} is used up. Try again in ${Math.ceil(wait / 1000)} s.`,
      { retry_after_ms: wait },
    );
  }
}
