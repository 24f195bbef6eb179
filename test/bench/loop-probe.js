// Loaded into a gateway before its own code. On SIGUSR2 it logs the longest time for which the event
// loop was held since the last signal, and the most memory that the process had meanwhile.
import { existsSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const SCHEDULER = '/proc/thread-self/schedstat';

/** A clock that stands still while other programs keep this thread off a core, where Linux tells. */
const now = existsSync(SCHEDULER)
  ? () => performance.now() - Number(readFileSync(SCHEDULER, 'utf8').split(' ')[1]) / 1e6
  : () => performance.now();

const isGateway = isMainThread && ['serve', 'stdio'].includes(process.argv[2]);
if (isGateway) {
  let last = now();
  let heldMs = 0;
  let peakBytes = 0;
  let reports = 0;
  setInterval(() => {
    heldMs = Math.max(heldMs, now() - last);
    peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
    last = now();
  }, 2).unref();
  process.on('SIGUSR2', () => {
    console.error(JSON.stringify({ msg: 'probe', report: ++reports, heldMs, peakBytes }));
    heldMs = peakBytes = 0;
  });
}
