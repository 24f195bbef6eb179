import { executionAsyncResource } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';

const keptAlive: object[] = [];

/** Every command starts with this. */
export function tuneHeap(): void {
  // On a machine with much memory, V8 would let the heap grow to four times what is live.
  setFlagsFromString('--heap-growing-percent=50');
  // After one burst V8 would take requests' objects for long-lived, and allocate them in the old space.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // If a full collection finds none of Node's tick objects alive, V8 forgets their shape, and each
  // `process.nextTick` is slow from then on: 4% of a short request.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}

/**
 * Nearly all that a start allocates lives on, which V8 takes as a sign that the young generation is
 * too small. It would grow by 24 MB and stay so. Returns the way to let it grow again.
 */
export function holdYoungGeneration(): () => void {
  setFlagsFromString('--semi-space-growth-factor=1');
  return () => setFlagsFromString('--semi-space-growth-factor=2');
}
