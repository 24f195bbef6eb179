import { executionAsyncResource } from 'node:async_hooks';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { shrinkHeap } from '@hintgate/text/shrink-heap';

/** A process is idle once it has worked for less than this share of this long. */
const IDLE = { ms: 1500, utilization: 0.05 };

const SHORT_RUN_MS = 1500;

const keptAlive: object[] = [];

/** Every command starts with this. */
export function tuneHeap(): void {
  // On a machine with much memory, V8 would let the heap grow to four times what is live.
  setFlagsFromString('--heap-growing-percent=100');
  // After one burst V8 would take requests' objects for long-lived, and allocate them in the old space.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // If a full collection finds none of Node's tick objects alive, V8 forgets their shape, and each
  // `process.nextTick` is slow from then on: 4% of a short request.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}

/**
 * A command that ends soon gains more from fewer collections than from a small heap. Nor does it run
 * long enough to repay the optimising compiler, which takes 10 to 18% of its CPU time.
 */
export function tuneForShortRun(): void {
  setFlagsFromString('--semi-space-growth-factor=16');
  setFlagsFromString('--no-turbofan');
  setTimeout(() => setFlagsFromString('--turbofan'), SHORT_RUN_MS).unref();
}

/** The start leaves 8 to 15 MB that are no longer needed. */
async function shrinkOnceIdle(): Promise<void> {
  let before;
  do {
    before = performance.eventLoopUtilization();
    await sleep(IDLE.ms, undefined, { ref: false });
  } while (performance.eventLoopUtilization(before).utilization > IDLE.utilization);
  await shrinkHeap();
}

/**
 * Nearly all that a start allocates lives on, which V8 takes as a sign that the young generation is
 * too small. It would grow by 24 MB and stay so. Returns what to call once the start is over.
 */
export function holdYoungGeneration(): () => void {
  setFlagsFromString('--semi-space-growth-factor=1');
  return () => {
    setFlagsFromString('--semi-space-growth-factor=2');
    void shrinkOnceIdle();
  };
}
