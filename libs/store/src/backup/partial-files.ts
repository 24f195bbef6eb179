import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '@hintgate/text/digest';

const HOST = digest(hostname()).slice(0, 8);
const PARTIAL = /\.hintgate-([\w-]{8})-(\d+)\.partial$/;
const ABANDONED_AFTER_MS = 60 * 60_000;
/** A running backup adds to its file more often than this. */
const WATCH_MS = 3000;

/** Where a backup is written until it is whole. The name says which process is writing it. */
export const partialFileOf = (file: string): string =>
  `${file}.hintgate-${HOST}-${process.pid}.partial`;

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * For a file whose process cannot be asked after. Its age alone will not do, since the wall clock
 * may be far ahead for a moment, so it must also stand still while it is watched.
 */
async function isLongIdle(partial: string): Promise<boolean> {
  const isOld = (mtimeMs: number): boolean => Date.now() - mtimeMs > ABANDONED_AFTER_MS;
  const { mtimeMs } = await stat(partial);
  if (!isOld(mtimeMs)) return false;
  await sleep(WATCH_MS);
  return isOld(mtimeMs) && (await stat(partial)).mtimeMs === mtimeMs;
}

/** Removes the partial files that killed backups left in the folder of `file`. */
export async function removeAbandonedFiles(file: string): Promise<void> {
  const folder = dirname(file);
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names.map(async (name) => {
      const [, host, pid] = PARTIAL.exec(name) ?? [];
      if (!host) return;
      const partial = join(folder, name);
      const hasEnded = host === HOST && !isRunning(Number(pid));
      if (hasEnded || (await isLongIdle(partial))) await rm(partial);
    }),
  );
}
