import type { Span, Trace } from '@hintgate/protocol';

export interface Tracing {
  /** Gives a root span its `trace`: the caller's continued, or a new one if it is sampled. */
  start(span: Span, traceparent: string | undefined): void;
  close(): Promise<void>;
}

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-[\da-f]{16}-[\da-f]{2}$/;

/** With nothing to export, the caller's trace still reaches the logs, the workers and the sources. */
export function passedThrough(traceparent: string | undefined): Trace | undefined {
  const traceId = traceparent === undefined ? undefined : TRACEPARENT.exec(traceparent)?.[1];
  if (!traceparent || !traceId) return undefined;
  const trace: Trace = { traceId, traceparent, child: () => trace, end() {} };
  return trace;
}
