import type { Logger } from '@hintgate/protocol';
import { passedThrough, type Tracing } from './trace';

/** The OpenTelemetry SDK is loaded only when the standard variables name somewhere to export to. */
export async function startTracing(role: 'gateway' | 'worker', log: Logger): Promise<Tracing> {
  const { env } = process;
  const endpoint = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || env.OTEL_EXPORTER_OTLP_ENDPOINT;
  const exporter = env.OTEL_TRACES_EXPORTER || (endpoint ? 'otlp' : 'none');
  const protocol =
    env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || 'http/protobuf';
  if (exporter !== 'none' && env.OTEL_SDK_DISABLED?.toLowerCase() !== 'true') {
    if (exporter === 'otlp' && (protocol === 'http/protobuf' || protocol === 'http/json')) {
      return (await import('./otel')).exportTraces(role, protocol, log);
    }
    log.warn(
      { exporter, protocol },
      'Traces are off: they need the otlp exporter, over http/protobuf or http/json',
    );
  }
  return {
    start(span, traceparent) {
      span.trace = passedThrough(traceparent);
    },
    close: () => Promise.resolve(),
  };
}
