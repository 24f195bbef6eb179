import type { RequestRecord, TrafficPoint } from '@hintgate/protocol';
import { increase } from './instruments';

const SECONDS = 300;
/** Latencies are counted in steps of a quarter of a doubling, from 1/32 ms to about a minute. */
const STEPS = 84;
const [AT, ERRORS, HITS, MISSES, FIRST_STEP] = [0, 1, 2, 3, 4];
const WIDTH = FIRST_STEP + STEPS;

const stepOf = (ms: number): number =>
  Math.max(0, Math.min(STEPS - 1, Math.floor(4 * Math.log2(ms) + 20)));
const middleOf = (step: number): number => Number((2 ** ((step - 19.5) / 4)).toPrecision(2));

/** One tenant's requests in each of the last few minutes' seconds, for the console's charts. */
export class Traffic {
  readonly #counts = new Uint32Array(SECONDS * WIDTH);

  add({ span, error }: RequestRecord): void {
    const second = Math.floor(Date.now() / 1000);
    const row = (second % SECONDS) * WIDTH;
    if (this.#counts[row + AT] !== second)
      this.#counts.fill(0, row, row + WIDTH)[row + AT] = second;
    if (error) increase(this.#counts, row + ERRORS);
    const { cache } = span.attributes;
    if (cache) increase(this.#counts, row + (cache === 'miss' ? MISSES : HITS));
    increase(this.#counts, row + FIRST_STEP + stepOf(span.duration ?? 0));
  }

  /** Oldest first, up to the last second that has ended. */
  points(): TrafficPoint[] {
    const now = Math.floor(Date.now() / 1000);
    return Array.from({ length: SECONDS - 1 }, (_point, index) => {
      const at = now - SECONDS + 1 + index;
      const start = (at % SECONDS) * WIDTH;
      const row =
        this.#counts[start + AT] === at ? [...this.#counts.subarray(start, start + WIDTH)] : [];
      const steps = row.slice(FIRST_STEP);
      const requests = steps.reduce((sum, count) => sum + count, 0);
      const quantile = (share: number): number | null => {
        let left = requests * share;
        return requests === 0 ? null : middleOf(steps.findIndex((count) => (left -= count) <= 0));
      };
      return {
        at,
        requests,
        errors: row[ERRORS] ?? 0,
        cache_hits: row[HITS] ?? 0,
        cache_misses: row[MISSES] ?? 0,
        p50_ms: quantile(0.5),
        p99_ms: quantile(0.99),
      };
    });
  }
}
