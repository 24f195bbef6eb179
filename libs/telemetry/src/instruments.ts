// Every request updates several series, and a general metrics library spends more on hashing their
// labels than the rest of a cached request costs. Here a series is found by one lookup per label.

/** In seconds. */
const LATENCY_BOUNDS = [
  0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10,
  30,
];

type Sample = [suffix: string, labels: Record<string, string>, value: number];

interface Family {
  name: string;
  type: 'counter' | 'gauge' | 'histogram';
  help: string;
  samples(): Iterable<Sample>;
}

interface Branch {
  values?: Float64Array;
  next: Map<string, Branch>;
}

/** Rows of numbers, one for each combination of labels. */
class Series {
  readonly rows: [labels: Record<string, string>, values: Float64Array][] = [];
  readonly #root: Branch = { next: new Map() };

  constructor(
    private readonly labels: string[],
    private readonly width: number,
  ) {}

  row(values: string[]): Float64Array {
    let branch = this.#root;
    for (const value of values) {
      let next = branch.next.get(value);
      if (!next) branch.next.set(value, (next = { next: new Map() }));
      branch = next;
    }
    if (!branch.values) {
      branch.values = new Float64Array(this.width);
      this.rows.push([
        Object.fromEntries(this.labels.map((label, at) => [label, values[at] ?? ''])),
        branch.values,
      ]);
    }
    return branch.values;
  }
}

export function increase(values: Float64Array | Uint32Array, at: number, amount = 1): void {
  values[at] = (values[at] as number) + amount;
}

const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n');

/** A process's metrics. Label values come from the config or from our own code, never from callers. */
export class Instruments {
  readonly #families: Family[] = [];

  counter(
    name: string,
    help: string,
    labels: string[],
  ): (amount: number, ...values: string[]) => void {
    const series = new Series(labels, 1);
    const samples = (): Sample[] => series.rows.map(([of, [value = 0]]) => ['', of, value]);
    this.#families.push({ name, type: 'counter', help, samples });
    return (amount, ...values) => increase(series.row(values), 0, amount);
  }

  /** Takes milliseconds, and exposes seconds. */
  latency(name: string, help: string, labels: string[]): (ms: number, ...values: string[]) => void {
    const bounds = [...LATENCY_BOUNDS, Infinity];
    const series = new Series(labels, bounds.length + 1);
    function* samples(): Iterable<Sample> {
      for (const [of, values] of series.rows) {
        let count = 0;
        for (const [at, bound] of bounds.entries()) {
          count += values[at] ?? 0;
          yield ['_bucket', { ...of, le: bound === Infinity ? '+Inf' : String(bound) }, count];
        }
        yield ['_sum', of, values[bounds.length] ?? 0];
        yield ['_count', of, count];
      }
    }
    this.#families.push({ name, type: 'histogram', help, samples });
    return (ms, ...values) => {
      const [row, seconds] = [series.row(values), ms / 1000];
      let at = 0;
      while (seconds > (bounds[at] as number)) at++;
      increase(row, at);
      increase(row, bounds.length, seconds);
    };
  }

  /** A value that is read when it is scraped. */
  observed(
    name: string,
    type: 'counter' | 'gauge',
    help: string,
    read: () => number | [labels: Record<string, string>, value: number][],
  ): void {
    const samples = (): Sample[] => {
      const value = read();
      return typeof value === 'number'
        ? [['', {}, value]]
        : value.map(([of, each]) => ['', of, each]);
    };
    this.#families.push({ name, type, help, samples });
  }

  /** Prometheus's text format. */
  text(): string {
    const lines = this.#families.flatMap((family) => [
      `# HELP ${family.name} ${family.help}`,
      `# TYPE ${family.name} ${family.type}`,
      ...[...family.samples()].map(([suffix, labels, value]) => {
        const pairs = Object.entries(labels).map(([label, text]) => `${label}="${escaped(text)}"`);
        return `${family.name}${suffix}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''} ${value}`;
      }),
    ]);
    return `${lines.join('\n')}\n`;
  }
}

/** What gateways and workers both expose. */
export function processInstruments(): Instruments {
  const instruments = new Instruments();
  instruments.observed('process_resident_memory_bytes', 'gauge', 'Resident memory.', () =>
    process.memoryUsage.rss(),
  );
  instruments.observed('process_cpu_seconds_total', 'counter', 'CPU time used.', () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  instruments.observed(
    'process_start_time_seconds',
    'gauge',
    'When the process started.',
    () => performance.timeOrigin / 1000,
  );
  return instruments;
}
