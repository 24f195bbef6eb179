import { messageOf, steadyNow, type Logger, type Span, type Trace } from '@hintgate/protocol';
import { ROOT_CONTEXT, SpanStatusCode, trace, type Context } from '@opentelemetry/api';
import { parseTraceParent, setGlobalErrorHandler } from '@opentelemetry/core';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { version } from '../../../package.json';
import { exportedForm } from './conventions';
import { passedThrough, type Tracing } from './trace';

const WARN_EVERY_MS = 60_000;

/** Exports spans over OTLP. The SDK reads the sampler, the limits and the endpoint from `OTEL_*`. */
export async function exportTraces(
  role: 'gateway' | 'worker',
  protocol: 'http/protobuf' | 'http/json',
  log: Logger,
): Promise<Tracing> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(
        resourceFromAttributes({ 'service.name': `hintgate-${role}`, 'service.version': version }),
      )
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const tracer = provider.getTracer('hintgate', version);
  let warnedAt = 0;
  const warn = (error: unknown): void => {
    if (steadyNow() - warnedAt < WARN_EVERY_MS) return;
    warnedAt = steadyNow();
    log.warn({ error: messageOf(error) }, 'Traces could not be exported');
  };
  setGlobalErrorHandler(warn);

  function traceOf(span: Span, parent: Context, isRoot: boolean): Trace | undefined {
    const { name, kind } = exportedForm(span, isRoot);
    const exported = tracer.startSpan(
      name,
      { kind, startTime: performance.timeOrigin + span.start },
      parent,
    );
    if (!exported.isRecording()) return undefined;
    const { traceId, spanId } = exported.spanContext();
    const own: Trace = {
      traceId,
      traceparent: `00-${traceId}-${spanId}-01`,
      child: (child) =>
        traceOf(child, trace.setSpan(ROOT_CONTEXT, exported), false) ?? { ...own, end() {} },
      end({ error, start, duration = 0 }) {
        exported.setAttributes(exportedForm(span, isRoot).attributes);
        // An error's message can quote SQL or content, so only its reason is exported.
        if (error)
          exported
            .setAttribute('error.type', error.reason)
            .setStatus({ code: SpanStatusCode.ERROR });
        exported.end(performance.timeOrigin + start + duration);
      },
    };
    return own;
  }

  return {
    start(span, traceparent) {
      const remote = traceparent === undefined ? null : parseTraceParent(traceparent);
      // A step with no parent belongs to a request that was not sampled.
      if (!remote && role === 'worker') return;
      const parent = remote
        ? trace.setSpanContext(ROOT_CONTEXT, { ...remote, isRemote: true })
        : ROOT_CONTEXT;
      span.trace = traceOf(span, parent, true) ?? passedThrough(traceparent);
    },
    close: () => provider.shutdown().catch(warn),
  };
}
