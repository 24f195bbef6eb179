import type { GatewayStatus, RequestRecord, TrafficPoint } from '@hintgate/protocol';
import { givesContext, outcomeOf, wasCached } from './outcome';

const SECONDS = 300;
/** Latencies are counted in buckets of a quarter of a doubling, from 1/32 ms to about a minute. */
const BUCKETS = 84;

const bucketOf = (ms: number): number =>
  Math.max(0, Math.min(BUCKETS - 1, Math.floor(4 * Math.log2(ms) + 20)));
const middleOf = (bucket: number): number => Number((2 ** ((bucket - 19.5) / 4)).toPrecision(2));
const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** The requests of one second. */
interface Tally {
  second: number;
  errors: number;
  partial: number;
  hits: number;
  misses: number;
  /** The number of requests in each bucket of latency. */
  latencies: Uint32Array;
}

function figuresOf(tallies: Tally[]): Omit<TrafficPoint, 'at'> {
  const buckets = Array.from({ length: BUCKETS }, (_count, bucket) =>
    sum(tallies.map(({ latencies }) => latencies[bucket] ?? 0)),
  );
  const requests = sum(buckets);
  const quantile = (share: number): number | null => {
    let left = requests * share;
    return requests === 0 ? null : middleOf(buckets.findIndex((count) => (left -= count) <= 0));
  };
  return {
    requests,
    errors: sum(tallies.map(({ errors }) => errors)),
    partial: sum(tallies.map(({ partial }) => partial)),
    cache_hits: sum(tallies.map(({ hits }) => hits)),
    cache_misses: sum(tallies.map(({ misses }) => misses)),
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
  };
}

/** One tenant's requests in each of the last few minutes' seconds, for the console's charts. */
export class Traffic {
  /** A ring, in which each second takes the place of the one `SECONDS` before it. */
  readonly #tallies = new Map<number, Tally>();

  add(record: RequestRecord): void {
    const second = Math.floor(Date.now() / 1000);
    let tally = this.#tallyOf(second);
    if (!tally) {
      const latencies = new Uint32Array(BUCKETS);
      tally = { second, errors: 0, partial: 0, hits: 0, misses: 0, latencies };
      this.#tallies.set(second % SECONDS, tally);
    }
    const outcome = outcomeOf(record);
    if (outcome === 'error') tally.errors++;
    if (outcome === 'partial') tally.partial++;
    if (!record.error && givesContext(record.method))
      tally[wasCached(record) ? 'hits' : 'misses']++;
    const bucket = bucketOf(record.span.duration ?? 0);
    tally.latencies[bucket] = (tally.latencies[bucket] ?? 0) + 1;
  }

  /** Oldest first, up to the last second that has ended. */
  report(): Pick<GatewayStatus, 'traffic' | 'totals'> {
    const first = Math.floor(Date.now() / 1000) - SECONDS + 1;
    const seconds = Array.from({ length: SECONDS - 1 }, (_second, index) => first + index);
    const figuresAt = (some: number[]): Omit<TrafficPoint, 'at'> =>
      figuresOf(some.flatMap((second) => this.#tallyOf(second) ?? []));
    return {
      traffic: seconds.map((at) => ({ at, ...figuresAt([at]) })),
      totals: figuresAt(seconds),
    };
  }

  #tallyOf(second: number): Tally | undefined {
    const tally = this.#tallies.get(second % SECONDS);
    return tally?.second === second ? tally : undefined;
  }
}
