import { Span, type HintgateError } from '@hintgate/protocol';
import type { QueuedStep, Timing } from './messages';

/** Records where an answered step spent its time. All that its worker did not is the queue's. */
export function addSpans(
  parent: Span,
  { source, op }: QueuedStep,
  start: number,
  { worker, workerMs, sourceMs }: Timing,
  error: HintgateError | undefined,
): void {
  const now = performance.now();
  const takenAt = Math.max(start, now - workerMs);
  parent.child('queue', { source }, start).end(undefined, takenAt);
  const inWorker = parent.child('worker', { worker }, takenAt);
  if (sourceMs !== undefined) {
    // The worker exports this span itself, so this copy is kept out of the trace.
    const inSource = new Span('source', { source, op }, Math.max(takenAt, now - sourceMs));
    inSource.end(error, now);
    inWorker.children.push(inSource);
  }
  inWorker.end(error, now);
}
