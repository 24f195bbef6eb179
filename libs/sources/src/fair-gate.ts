import { HintgateError, type Deadline } from '@hintgate/protocol';

const MAX_WAITING_PER_OWNER = 4096;

/**
 * A source's concurrency cap. Waiting work is let in by turns between its owners, and once a second
 * caller has been seen, no one of them gets the last place.
 */
export class FairGate {
  #running = 0;
  readonly #runningOf = new Map<string, number>();
  /** For each owner, in the order of their turns, the functions that admit its waiting calls. */
  readonly #waiting = new Map<string, Set<() => void>>();
  /** The first two owners that were seen. */
  readonly #callers = new Set<string>();

  constructor(
    private readonly source: string,
    private readonly places: number,
  ) {}

  /** Takes a place, to be given back with `leave`. If none is free, it resolves when one is taken. */
  enter(owner: string, deadline: Deadline): Promise<void> | void {
    // The gateway's own background work has no owner.
    if (owner !== '' && this.#callers.size < 2) this.#callers.add(owner);
    if (this.#hasPlaceFor(owner)) return this.#count(owner, 1);
    const queue = this.#waiting.get(owner) ?? new Set();
    if (queue.size >= MAX_WAITING_PER_OWNER) {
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
    return (
      this.#callers.size < 2 || (this.#runningOf.get(owner) ?? 0) < Math.max(1, this.places - 1)
    );
  }

  #count(owner: string, change: number): void {
    this.#running += change;
    const running = (this.#runningOf.get(owner) ?? 0) + change;
    if (running > 0) this.#runningOf.set(owner, running);
    else this.#runningOf.delete(owner);
  }
}
