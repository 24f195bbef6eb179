// A thread of each reader. It can act while the main thread is stuck inside the database engine.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY } from './messages';

/** A reader that is not stuck uses this time to close its databases, and then exits by itself. */
const ORPHAN_GRACE_MS = 300;

const { parentPid, memoryLimitMb } = workerData as { parentPid: number; memoryLimitMb: number };
const kill = (): void => void process.kill(process.pid, 'SIGKILL');

setInterval(() => {
  if (process.ppid !== parentPid) setTimeout(kill, ORPHAN_GRACE_MS);
  if (process.memoryUsage.rss() < memoryLimitMb * 2 ** 20) return;
  try {
    writeSync(2, `${OUT_OF_MEMORY}${memoryLimitMb}`);
  } finally {
    kill();
  }
}, 50);
