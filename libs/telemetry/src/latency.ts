import { ValueType, type Attributes, type HrTime } from '@opentelemetry/api';
import {
  AggregationTemporality,
  DataPointType,
  type HistogramMetricData,
} from '@opentelemetry/sdk-metrics';

const BOUNDARIES_S = [
  0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10,
  30,
];
/** Prometheus dates a sample by its scrape. */
const UNDATED: HrTime = [0, 0];

interface Series {
  /** One for each boundary, and one for what is past the last. */
  counts: number[];
  sum: number;
}

/**
 * A histogram of times, with at most one label. The SDK's own writes the labels as JSON for every
 * value that it records, which costs a cached reply 5% of its time.
 */
export class Latency {
  readonly #series = new Map<Attributes[string], Series>();

  constructor(
    private readonly name: string,
    private readonly description: string,
    private readonly label?: string,
  ) {}

  record(seconds: number, labelValue?: Attributes[string]): void {
    let series = this.#series.get(labelValue);
    if (!series) {
      series = { counts: Array<number>(BOUNDARIES_S.length + 1).fill(0), sum: 0 };
      this.#series.set(labelValue, series);
    }
    let bucket = 0;
    while (bucket < BOUNDARIES_S.length && seconds > BOUNDARIES_S[bucket]!) bucket++;
    series.counts[bucket]!++;
    series.sum += seconds;
  }

  /** As the SDK would have collected it: nothing until there is a value. */
  collect(): HistogramMetricData[] {
    const { name, description, label } = this;
    const dataPoints = [...this.#series].map(([labelValue, { counts, sum }]) => ({
      startTime: UNDATED,
      endTime: UNDATED,
      attributes: label === undefined ? {} : { [label]: labelValue },
      value: {
        buckets: { boundaries: BOUNDARIES_S, counts },
        count: counts.reduce((total, count) => total + count),
        sum,
      },
    }));
    if (dataPoints.length === 0) return [];
    return [
      {
        descriptor: { name, description, unit: '', valueType: ValueType.DOUBLE },
        aggregationTemporality: AggregationTemporality.CUMULATIVE,
        dataPointType: DataPointType.HISTOGRAM,
        dataPoints,
      },
    ];
  }
}
