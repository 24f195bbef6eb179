import type { SourceHandle } from '@hintgate/engine/sources/source-handle';
import type { Handlers, operationMethods, RequestRecord, Span } from '@hintgate/protocol';
import type { Services } from '../services';

export interface Telemetry {
  /** Gives a request's or a job's root span its `trace`, if it is sampled. */
  startTrace(span: Span, traceparent: string | undefined): void;
  observe(record: RequestRecord): void;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  handlers: Handlers<typeof operationMethods>;
  close(): Promise<void>;
}

export function startTelemetry(
  _services: Services,
  _sources: () => SourceHandle[],
): Promise<Telemetry> {
  return Promise.resolve({
    startTrace() {},
    observe() {},
    metrics: () => Promise.resolve(''),
    handlers: {},
    close: () => Promise.resolve(),
  });
}
