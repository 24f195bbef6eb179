import { HintgateError, steadyNow, type Caller, type SharedCounter } from '@hintgate/protocol';
import { accountOf, type KnownCaller } from './callers';
import { parseRate, type Rate } from '@hintgate/protocol/rate';
import { RateWindow } from './rate-limit';
import type { AccessSettings } from './settings';

/**
 * A caller may hold at most this many places for each one that is still free. Alone it gets four
 * fifths of them, and however busy it is, a newcomer finds room.
 */
const HELD_PER_FREE = 4;
const RETRY_MS = 200;
const SWEEP_MS = 60_000;

interface Account {
  inFlight: number;
  window: RateWindow | undefined;
}

/** Decides whether a call may start. */
export class Admission {
  readonly #accounts = new Map<string, Account>();
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_MS).unref();
  #inFlight = 0;
  #capacity = 0;
  #defaultRate: Rate | undefined;

  constructor(private readonly counter: () => SharedCounter | undefined) {}

  configure({ rate, in_flight }: AccessSettings['limits']): void {
    this.#defaultRate = parseRate(rate);
    this.#capacity = in_flight;
  }

  rateOf(caller: Partial<KnownCaller>): Rate | undefined {
    return caller.rate ?? this.#defaultRate;
  }

  /** Throws or rejects where a limit is reached. Only a rate limit gives anything to wait for. */
  admit(caller: Caller): Promise<void> | undefined {
    const id = accountOf(caller);
    let account = this.#accounts.get(id);
    if (!account) this.#accounts.set(id, (account = { inFlight: 0, window: undefined }));
    if (account.inFlight >= HELD_PER_FREE * (this.#capacity - this.#inFlight)) throw overloaded();

    const rate = this.rateOf(caller);
    account.inFlight++;
    this.#inFlight++;
    return rate && this.#take(caller, this.#windowOf(id, account, rate));
  }

  release(caller: Caller): void {
    (this.#accounts.get(accountOf(caller)) as Account).inFlight--;
    this.#inFlight--;
  }

  close(): void {
    clearInterval(this.#sweeper);
  }

  async #take(caller: Caller, window: RateWindow): Promise<void> {
    try {
      await window.take();
    } catch (error) {
      this.release(caller);
      throw error;
    }
  }

  #windowOf(id: string, account: Account, rate: Rate): RateWindow {
    const { window } = account;
    if (window && steadyNow() < window.endsAt && window.rate.text === rate.text) return window;
    return (account.window = new RateWindow(id, rate, this.counter, window));
  }

  #sweep(): void {
    const now = steadyNow();
    for (const [id, { inFlight, window }] of this.#accounts) {
      if (inFlight === 0 && now >= (window?.endsAt ?? 0)) this.#accounts.delete(id);
    }
  }
}

function overloaded(): HintgateError {
  return new HintgateError(
    'busy',
    'overloaded',
    'The gateway has no room for more calls from this caller. Send fewer at once, and try again.',
    { retry_after_ms: RETRY_MS },
  );
}
