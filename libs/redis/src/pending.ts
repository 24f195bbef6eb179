import { Span, type HintgateError } from '@hintgate/protocol';
import type { Lane } from './lane';
import type { Order, Reply } from './messages';

/** A step that a gateway is waiting for. */
export interface Pending {
  order: Order;
  span: Span;
  start: number;
  /** The workers that it was sent to. The first reply counts. */
  lanes: Lane[];
  /** When it was found to have no worker. It fails only on what is learnt after that. */
  strandedAt: number | undefined;
  resolve(output: unknown): void;
  reject(error: HintgateError): void;
  stopListening(): void;
}

export function send(pending: Pending, lane: Lane): void {
  pending.strandedAt = undefined;
  pending.lanes.push(lane);
  lane.send(pending.order);
}

/** All the time that an answered step did not spend in its worker counts as the queue's. */
export function addSpans(
  { order: { source, op }, span, start }: Pending,
  reply: Reply,
  worker: string | undefined,
  error: HintgateError | undefined,
): void {
  const now = performance.now();
  const taken = Math.max(start, now - reply.worker / 1000);
  span.child('queue', { source }, start).end(undefined, taken);
  const inWorker = span.child('worker', { worker }, taken);
  if (reply.source !== undefined) {
    // The worker exports this span itself, so here it has no part in a trace.
    const inSource = new Span('source', { source, op }, Math.max(taken, now - reply.source / 1000));
    inSource.end(error, now);
    inWorker.children.push(inSource);
  }
  inWorker.end(error, now);
}
