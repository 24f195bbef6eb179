import type { Engine } from '@hintgate/engine/engine';
import type { Handlers, operationMethods, RequestRecord, Span } from '@hintgate/protocol';
import type { Services } from '@hintgate/runtime/services';
import { gatewayMetrics } from './gateway-metrics';
import { operations } from './operations';
import { requestLog } from './request-log';
import { startTracing } from './tracing';

export interface Telemetry {
  /** Gives a request's span its `trace`, if it is sampled or its caller sent one. */
  startTrace(span: Span, traceparent: string | undefined): void;
  observe(record: RequestRecord): void;
  /** In Prometheus's text format. */
  metrics(): string;
  handlers: Handlers<typeof operationMethods>;
  close(): Promise<void>;
}

export async function startTelemetry(
  { backend, store, log }: Services,
  engine: Engine,
): Promise<Telemetry> {
  const tracing = await startTracing('gateway', log);
  const metrics = gatewayMetrics(engine, backend);
  const activity = operations(engine, { backend, store });
  const logRequest = requestLog(log);
  return {
    startTrace: (span, traceparent) => tracing.start(span, traceparent),
    observe(record) {
      metrics.observe(record);
      activity.observe(record);
      logRequest(record);
    },
    metrics: () => metrics.text(),
    handlers: activity.handlers,
    close: () => tracing.close(),
  };
}
