import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

const LARGEST_BYTES = 32 * 2 ** 20;
const STEP_BYTES = 4 * 2 ** 20;
/** Random bytes are slow to make. They repeat too seldom to compress, and never block for block. */
const PATTERN_BYTES = 2 ** 21 + 1;

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/**
 * A file that holds disk space for SQLite. Even a delete must be written to the log first, so on a
 * full disk nobody could make room unless some had been set aside.
 */
export class DiskReserve {
  private readonly file: string;

  constructor(private readonly database: string) {
    this.file = `${database}-reserve`;
  }

  /** Grows the file, taking at most half of the free space. Returns whether it is large enough. */
  fill(): boolean {
    return this.grow(LARGEST_BYTES) === 'enough';
  }

  /** The same, with other requests running meanwhile. */
  async fillInSteps(): Promise<void> {
    while (this.grow(STEP_BYTES) === 'growing') await nextTurn();
  }

  private grow(mostBytes: number): 'enough' | 'growing' | 'short' {
    try {
      const held = sizeOf(this.file);
      if (held >= LARGEST_BYTES) return 'enough';
      // A delete can need as much room as the store takes, and emptying the log as much again.
      const stored = sizeOf(this.database) + sizeOf(`${this.database}-wal`);
      const wanted = Math.min(LARGEST_BYTES, 2 ** Math.ceil(Math.log2(2 * stored)));
      if (held >= wanted) return 'enough';
      const { bavail, bsize } = statfsSync(dirname(this.file));
      const size = Math.min(wanted, Math.floor((held + bavail * bsize) / 2));
      const added = Math.min(size - held, mostBytes);
      // A file system that compresses would set nothing aside for zeros.
      if (added > 0) {
        const pattern = randomBytes(Math.min(PATTERN_BYTES, added));
        appendFileSync(this.file, Buffer.alloc(added, pattern), { mode: 0o600 });
      }
      if (held + added < size) return 'growing';
      // On a small disk it may never reach its full size, and writes must not wait for that.
      return size >= Math.min(wanted, stored) ? 'enough' : 'short';
    } catch {
      return 'short';
    }
  }

  release(): void {
    rmSync(this.file, { force: true });
  }
}
