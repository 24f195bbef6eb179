import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 10;

/** Lets other requests run during long work: `if (pace.due) await pace.pause()`. */
export class Pace {
  private since = performance.now();

  get due(): boolean {
    return performance.now() - this.since > TURN_MS;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.since = performance.now();
  }
}
