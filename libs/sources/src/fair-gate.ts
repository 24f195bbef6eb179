import { HintgateError, type Deadline } from '@hintgate/protocol';

const WAITING_FOR_EACH_OWNER = 4096;

/**
 * A source's concurrency cap. Waiting work is let in by turns between its owners, and once a second
 * caller has been seen, no one of them gets the last place.
 */
export class FairGate {
  #running = 0;
  readonly #runningOf = new Map<string, number>();
  /** In the order of their turns. */
  readonly #waiting = new Map<string, Set<() => void>>();
  #firstCaller: string | undefined;
  #shared = false;

  constructor(
    private readonly source: string,
    private readonly places: number,
  ) {}

  /** Returns nothing when there is a place at once. Whoever gets in calls `leave`. */
  enter(owner: string, deadline: Deadline): Promise<void> | undefined {
    // The gateway's own background work has no owner.
    if (owner !== '') this.#shared ||= (this.#firstCaller ??= owner) !== owner;
    if (this.#hasPlaceFor(owner)) {
      this.#count(owner, 1);
      return undefined;
    }
    const queue = this.#waiting.get(owner) ?? new Set();
    if (queue.size >= WAITING_FOR_EACH_OWNER) {
      const message = `Too many calls are waiting for source "${this.source}". Try again shortly.`;
      throw new HintgateError('busy', 'source_busy', message, { retry_after_ms: 1000 });
    }
    this.#waiting.set(owner, queue);
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        stopListening();
        resolve();
      };
      queue.add(admit);
      const stopListening = deadline.onAbort((reason) => {
        queue.delete(admit);
        if (queue.size === 0) this.#waiting.delete(owner);
        reject(reason);
      });
    });
  }

  leave(owner: string): void {
    this.#count(owner, -1);
    for (const [next, queue] of this.#waiting) {
      if (!this.#hasPlaceFor(next)) continue;
      const [admit] = queue as Set<() => void> & [() => void];
      queue.delete(admit);
      this.#waiting.delete(next);
      if (queue.size > 0) this.#waiting.set(next, queue);
      this.#count(next, 1);
      admit();
      return;
    }
  }

  #hasPlaceFor(owner: string): boolean {
    if (this.#running >= this.places) return false;
    return !this.#shared || (this.#runningOf.get(owner) ?? 0) < Math.max(1, this.places - 1);
  }

  #count(owner: string, change: number): void {
    this.#running += change;
    const running = (this.#runningOf.get(owner) ?? 0) + change;
    if (running > 0) this.#runningOf.set(owner, running);
    else this.#runningOf.delete(owner);
  }
}
