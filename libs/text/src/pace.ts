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

const sharedPace = new Pace();
let lastInLine: Promise<void> = Promise.resolve();

/**
 * For brief work that cannot pause. Each who waits here goes on once the one before has done all
 * that it can, so that few hold their memory at once. They share a turn until it has taken long.
 */
export function sharedTurn(): Promise<void> {
  return (lastInLine = lastInLine.then(async () => {
    await new Promise((resolve) => process.nextTick(resolve));
    if (sharedPace.due) await sharedPace.pause();
  }));
}
