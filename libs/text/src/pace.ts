import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 10;

/** Lets other requests run during long work: `if (pace.due) await pace.pause()`. */
export class Pace {
  private since = performance.now();

  /** `afterPause` may throw, to end work that nobody wants any more. */
  constructor(private readonly afterPause?: () => void) {}

  get due(): boolean {
    return performance.now() - this.since > TURN_MS;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.afterPause?.();
    this.since = performance.now();
  }
}

/** As `Array.map`, with other requests running between items when it takes long. */
export async function mapPaced<T, U>(
  items: Iterable<T>,
  change: (item: T, at: number) => U,
  pace = new Pace(),
): Promise<U[]> {
  const changed: U[] = [];
  for (const item of items) {
    changed.push(change(item, changed.length));
    if (pace.due) await pace.pause();
  }
  return changed;
}

let lastTurn: Promise<void> = Promise.resolve();

/** For work that cannot pause: each who waits here gets a turn of the event loop to itself. */
export function ownTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => nextTurn()));
}

/** When shared work began in this turn of the event loop, if any has. */
let turn: { since: number; ended: Promise<unknown> } | undefined;

/**
 * For brief work that cannot pause, and that many requests may reach together. They do it side by
 * side until the turn has taken long, and the rest wait. A turn for each would cost a third more.
 */
export async function inSharedTurn<T>(work: () => T | Promise<T>): Promise<T> {
  for (;;) {
    turn ??= { since: performance.now(), ended: nextTurn().then(() => (turn = undefined)) };
    if (performance.now() - turn.since <= TURN_MS) return work();
    await turn.ended;
  }
}
