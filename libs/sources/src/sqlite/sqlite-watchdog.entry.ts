// A thread of each reader. It acts while the main thread is inside SQLite, which nothing interrupts.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { MEMORY_LIMIT_MB, OUT_OF_MEMORY } from './messages';

const parent = workerData as number;

setInterval(() => {
  const isOrphan = process.ppid !== parent;
  if (!isOrphan && process.memoryUsage.rss() < MEMORY_LIMIT_MB * 2 ** 20) return;
  try {
    if (!isOrphan) writeSync(2, OUT_OF_MEMORY);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}, 50);
