import { HintgateError, type SharedCounter } from '@hintgate/protocol';
import type { Rate } from './rate';

/** A gateway holds at most this share of a limit unspent, which bounds what others cannot use. */
const LEASE_SHARE = 0.01;
/** While the shared counter is away, it is asked again this often. */
const RETRY_MS = 1000;

/**
 * One account's requests in one period of the clock. A gateway leases requests from the shared
 * counter in blocks and spends them alone, so the limit is never passed and few requests wait.
 */
export class RateWindow {
  readonly endsAt: number;
  readonly #key: string;
  /** The shared total when last seen, plus what was admitted alone since. */
  #taken = 0;
  #leased = 0;
  #spent = 0;
  #unreported = 0;
  #waiting = 0;
  #aloneUntil = 0;
  #leasing: Promise<void> | undefined;

  constructor(
    account: string,
    readonly rate: Rate,
    private readonly counter: SharedCounter | undefined,
    now: number,
  ) {
    this.endsAt = (Math.floor(now / rate.periodMs) + 1) * rate.periodMs;
    this.#key = `${account}:${rate.requests}:${rate.periodMs}:${this.endsAt}`;
  }

  /** Counts one request, or throws `rate_limited`. */
  take(now: number): void | Promise<void> {
    if (this.#leased > 0) {
      this.#leased--;
      this.#spent++;
      return;
    }
    if (this.#taken >= this.rate.requests) throw this.#refusal(now);
    if (!this.counter || now < this.#aloneUntil) {
      this.#taken++;
      this.#unreported++;
      return;
    }
    this.#waiting++;
    return (this.#leasing ??= this.#lease(this.counter)).then(() => {
      this.#waiting--;
      return this.take(Date.now());
    });
  }

  async #lease(counter: SharedCounter): Promise<void> {
    // Lets the rest of a batch join.
    await Promise.resolve();
    const { requests, periodMs } = this.rate;
    const ahead = Math.min(this.#spent, Math.floor(requests * LEASE_SHARE));
    const wanted = Math.max(this.#waiting, ahead);
    const counted = await counter.add(this.#key, wanted + this.#unreported, periodMs + RETRY_MS);
    this.#leasing = undefined;
    if (counted === undefined) {
      this.#aloneUntil = Date.now() + RETRY_MS;
      return;
    }
    // A counter that restarted has forgotten what this gateway still knows.
    const before = Math.max(counted - wanted, this.#taken);
    this.#leased = Math.max(0, Math.min(wanted, requests - before));
    this.#taken = before + wanted;
    this.#unreported = 0;
  }

  #refusal(now: number): HintgateError {
    const wait = Math.max(1, this.endsAt - now);
    return new HintgateError(
      'busy',
      'rate_limited',
      `This key's limit of ${this.rate.text} is used up. Try again in ${Math.ceil(wait / 1000)} s.`,
      { retry_after_ms: wait },
    );
  }
}
