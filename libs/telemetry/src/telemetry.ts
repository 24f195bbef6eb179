import type { Handlers, operationMethods, RequestRecord, Span } from '@hintgate/protocol';
import type { TelemetryPorts } from './ports';
import { operations } from './operations';
import { requestLog } from './request-log';
import { startTracing } from './tracing';

export interface Telemetry {
  /** Gives a request's span its `trace`, if it is sampled or its caller sent one. */
  startTrace(span: Span, traceparent: string | undefined): void;
  observe(record: RequestRecord): void;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  handlers: Handlers<typeof operationMethods>;
  close(): Promise<void>;
}

/** A command that nobody can scrape keeps no metrics, and so starts without loading their SDK. */
export async function startTelemetry(
  ports: TelemetryPorts,
  keepsMetrics: boolean,
): Promise<Telemetry> {
  const tracing = await startTracing('gateway', ports.log);
  const metrics = keepsMetrics
    ? (await import('./gateway-metrics')).gatewayMetrics(ports)
    : undefined;
  const activity = operations(ports);
  const logRequest = requestLog(ports.log);
  return {
    startTrace: (span, traceparent) => tracing.start(span, traceparent),
    observe(record) {
      metrics?.observe(record);
      activity.observe(record);
      logRequest(record);
    },
    metrics: async () => (await metrics?.text()) ?? '',
    handlers: activity.handlers,
    close() {
      activity.close();
      return tracing.close();
    },
  };
}
