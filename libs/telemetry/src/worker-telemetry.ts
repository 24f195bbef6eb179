import type { Logger, Span } from '@hintgate/protocol';
import { Metrics } from './metrics';
import { statusOf } from './outcome';
import { startTracing } from './tracing';

export interface WorkerTelemetry {
  startTrace: (span: Span, traceparent: string | undefined) => void;
  /** Takes a finished step's root span. */
  observe: (span: Span) => void;
  metrics: () => Promise<string>;
  close: () => Promise<void>;
}

export async function startWorkerTelemetry(log: Logger): Promise<WorkerTelemetry> {
  const tracing = await startTracing('worker', log);
  const metrics = new Metrics();
  const countSteps = metrics.counter('hintgate_worker_steps_total', 'Steps, by how they ended.', [
    'source',
    'op',
    'status',
  ]);
  const stepTime = metrics.latency(
    'hintgate_worker_step_duration_seconds',
    'Time from taking a step to answering it.',
    'source',
  );
  return {
    startTrace: (span, traceparent) => tracing.start(span, traceparent),
    observe({ attributes: { source, op }, error, duration = 0 }) {
      countSteps(1, source, op, statusOf(error));
      stepTime.record(duration / 1000, source);
    },
    metrics: () => metrics.text(),
    close: () => tracing.close(),
  };
}
