import type { Counter, Histogram, Meter, ObservableResult } from '@opentelemetry/api';
import { PrometheusSerializer } from '@opentelemetry/exporter-prometheus';
import {
  AggregationTemporality,
  InstrumentType,
  MeterProvider,
  MetricReader,
} from '@opentelemetry/sdk-metrics';

const LATENCY_BUCKETS_S = [
  0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10,
  30,
];
/** Label values come from the config or from our own code, never from callers, so they are few. */
const SERIES_PER_METRIC = 100_000;

/** Collects only when asked. The Prometheus exporter's own reader would bring a server with it. */
class ScrapeReader extends MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

/** A process's metrics, starting with those that gateways and workers both have. */
export class Metrics {
  readonly #reader = new ScrapeReader({
    cardinalitySelector: () => SERIES_PER_METRIC,
    // A cumulative gauge would go on showing the last value of a source that has been removed.
    aggregationTemporalitySelector: (type) =>
      type === InstrumentType.OBSERVABLE_GAUGE
        ? AggregationTemporality.DELTA
        : AggregationTemporality.CUMULATIVE,
  });
  readonly meter: Meter = new MeterProvider({ readers: [this.#reader] }).getMeter('hintgate');

  constructor() {
    this.gauge('process_resident_memory_bytes', 'Resident memory.', (result) =>
      result.observe(process.memoryUsage.rss()),
    );
    this.gauge('process_start_time_seconds', 'When the process started.', (result) =>
      result.observe(performance.timeOrigin / 1000),
    );
    this.meter
      .createObservableCounter('process_cpu_seconds_total', { description: 'CPU time used.' })
      .addCallback((result) => {
        const { user, system } = process.cpuUsage();
        result.observe((user + system) / 1e6);
      });
  }

  counter(name: string, description: string): Counter {
    return this.meter.createCounter(name, { description });
  }

  /** It records seconds. */
  latency(name: string, description: string): Histogram {
    const advice = { explicitBucketBoundaries: LATENCY_BUCKETS_S };
    return this.meter.createHistogram(name, { description, advice });
  }

  /** A value that is read at each scrape. */
  gauge(name: string, description: string, read: (result: ObservableResult) => void): void {
    this.meter.createObservableGauge(name, { description }).addCallback(read);
  }

  /** In Prometheus's text format, without the labels and series that describe the SDK itself. */
  async text(): Promise<string> {
    const { resourceMetrics } = await this.#reader.collect();
    const [withoutTargetInfo, withoutScopeInfo] = [true, true];
    return new PrometheusSerializer(
      '',
      false,
      undefined,
      withoutTargetInfo,
      withoutScopeInfo,
    ).serialize(resourceMetrics);
  }
}
