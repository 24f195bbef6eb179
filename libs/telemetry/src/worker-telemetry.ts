import type { Logger, Span } from '@hintgate/protocol';
import { processInstruments } from './instruments';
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
  const all = processInstruments();
  const steps = all.counter('hintgate_worker_steps_total', 'Steps, by how they ended.', [
    'source',
    'op',
    'status',
  ]);
  const stepTime = all.latency(
    'hintgate_worker_step_duration_seconds',
    'Time from taking a step to answering it.',
    ['source'],
  );
  return {
    startTrace: (span, traceparent) => tracing.start(span, traceparent),
    observe({ attributes: { source, op }, error, duration = 0 }) {
      steps(1, String(source), String(op), statusOf(error));
      stepTime(duration, String(source));
    },
    metrics: () => Promise.resolve(all.text()),
    close: () => tracing.close(),
  };
}
