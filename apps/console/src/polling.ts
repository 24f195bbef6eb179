import { parseRate } from '@hintgate/protocol/rate';

// Each poll is a call like any other: it counts toward the key's rate limit, and is audited.

/** For each such time with no change and no input, a poll waits one more of its periods. */
const STILL_MS = 20_000;
const MOST_SLOWED = 15;
/** At full speed a page polls less than once a second, which is a fifth of this many calls. */
const RATE_FOR_FULL_SPEED = 5;

let inputAt = 0;
let slowedByLimit = 1;

for (const name of ['pointermove', 'pointerdown', 'keydown', 'wheel', 'visibilitychange'])
  addEventListener(name, () => (inputAt = Date.now()), { capture: true, passive: true });

/** Leaves most of a key's rate limit, such as 60/min, to the key's other work. */
export function pollWithin(rateLimit: string | undefined): void {
  const rate = parseRate(rateLimit);
  slowedByLimit = rate ? (RATE_FOR_FULL_SPEED * rate.periodMs) / (1000 * rate.requests) : 1;
}

/** Decides, once in each period of one poll, whether to ask the gateway. */
export class Poll {
  #periods = 0;
  #result: string | undefined;
  #changedAt = Date.now();

  /** Notes what the gateway answered. */
  saw(data: unknown): void {
    const result = JSON.stringify(data);
    if (result !== this.#result) [this.#result, this.#changedAt] = [result, Date.now()];
  }

  isDue(): boolean {
    const stillMs = Date.now() - Math.max(this.#changedAt, inputAt);
    this.#periods += 1;
    if (this.#periods < Math.max(slowedByLimit, Math.min(MOST_SLOWED, stillMs / STILL_MS)))
      return false;
    this.#periods = 0;
    return true;
  }
}
