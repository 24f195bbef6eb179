import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { digest } from '@hintgate/text/digest';

const HOST = digest(hostname()).slice(0, 8);
const PARTIAL = /\.hintgate-([\w-]{8})-(\d+)\.partial$/;
const ABANDONED_AFTER_MS = 60 * 60_000;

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

/** Removes the partial files that killed backups left in the folder of `file`. */
export async function removeAbandonedFiles(file: string): Promise<void> {
  const folder = dirname(file);
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names.map(async (name) => {
      const [, host, pid] = PARTIAL.exec(name) ?? [];
      if (!host) return;
      const partial = join(folder, name);
      const idleMs = Date.now() - (await stat(partial)).mtimeMs;
      if (idleMs > ABANDONED_AFTER_MS || (host === HOST && !isRunning(Number(pid))))
        await rm(partial);
    }),
  );
}
