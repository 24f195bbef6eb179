import type { Attributes, Meter, ObservableResult } from '@opentelemetry/api';
import { PrometheusSerializer } from '@opentelemetry/exporter-prometheus';
import {
  AggregationTemporality,
  InstrumentType,
  MeterProvider,
  MetricReader,
} from '@opentelemetry/sdk-metrics';
import { Latency } from './latency';

/** Label values come from the config or from our own code, never from callers, so they are few. */
const SERIES_PER_METRIC = 100_000;

/** Collects only when asked. The Prometheus exporter's own reader would bring a server with it. */
class ScrapeReader extends MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

type LabelValue = Attributes[string];

/** Adds to the series that has these values, in the order of the counter's labels. */
export type Counter = (amount: number, ...values: LabelValue[]) => void;

/** The series of one counter, as a tree with a level for each label. */
interface Totals {
  total: number;
  byValue: Map<LabelValue, Totals>;
}

const newTotals = (): Totals => ({ total: 0, byValue: new Map() });

function report(
  result: ObservableResult,
  { total, byValue }: Totals,
  [label, ...rest]: string[],
  known: Attributes = {},
): void {
  if (label === undefined) return result.observe(total, known);
  for (const [value, totals] of byValue) report(result, totals, rest, { ...known, [label]: value });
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
  readonly #latencies: Latency[] = [];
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

  /**
   * The SDK reads the totals at each scrape. Its own `add` writes the labels as JSON every time,
   * which for a cached reply's counters costs 3% of the request.
   */
  counter(name: string, description: string, labels: string[]): Counter {
    const all = newTotals();
    this.meter
      .createObservableCounter(name, { description })
      .addCallback((result) => report(result, all, labels));
    return (amount, ...values) => {
      let totals = all;
      for (const value of values) {
        let next = totals.byValue.get(value);
        if (!next) totals.byValue.set(value, (next = newTotals()));
        totals = next;
      }
      totals.total += amount;
    };
  }

  latency(name: string, description: string, label?: string): Latency {
    const latency = new Latency(name, description, label);
    this.#latencies.push(latency);
    return latency;
  }

  /** A value that is read at each scrape. */
  gauge(name: string, description: string, read: (result: ObservableResult) => void): void {
    this.meter.createObservableGauge(name, { description }).addCallback(read);
  }

  /** In Prometheus's text format, without the labels and series that describe the SDK itself. */
  async text(): Promise<string> {
    const { resourceMetrics } = await this.#reader.collect();
    const metrics = this.#latencies.flatMap((latency) => latency.collect());
    resourceMetrics.scopeMetrics.push({ scope: { name: 'hintgate' }, metrics });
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
