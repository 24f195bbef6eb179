import type { GatewayStatus, RequestRecord, TrafficPoint } from '@hintgate/protocol';
import { increase } from './instruments';

const SECONDS = 300;
/** Latencies are counted in steps of a quarter of a doubling, from 1/32 ms to about a minute. */
const STEPS = 84;
const [AT, ERRORS, HITS, MISSES, FIRST_STEP] = [0, 1, 2, 3, 4];
const WIDTH = FIRST_STEP + STEPS;
const IDLE = new Uint32Array(WIDTH);

const stepOf = (ms: number): number =>
  Math.max(0, Math.min(STEPS - 1, Math.floor(4 * Math.log2(ms) + 20)));
const middleOf = (step: number): number => Number((2 ** ((step - 19.5) / 4)).toPrecision(2));

function figuresOf(row: Uint32Array): Omit<TrafficPoint, 'at'> {
  const steps = row.subarray(FIRST_STEP);
  const requests = steps.reduce((sum, count) => sum + count, 0);
  const quantile = (share: number): number | null => {
    let left = requests * share;
    return requests === 0 ? null : middleOf(steps.findIndex((count) => (left -= count) <= 0));
  };
  return {
    requests,
    errors: row[ERRORS] ?? 0,
    cache_hits: row[HITS] ?? 0,
    cache_misses: row[MISSES] ?? 0,
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
  };
}

/** One tenant's requests in each of the last few minutes' seconds, for the console's charts. */
export class Traffic {
  /** By second. Rows are made as needed, since a gateway with many tenants often meets a new one. */
  readonly #rows = new Map<number, Uint32Array>();

  add({ span, error }: RequestRecord): void {
    const second = Math.floor(Date.now() / 1000);
    let row = this.#rows.get(second % SECONDS);
    if (!row) this.#rows.set(second % SECONDS, (row = new Uint32Array(WIDTH)));
    if (row[AT] !== second) row.fill(0)[AT] = second;
    if (error) increase(row, ERRORS);
    const { cache } = span.attributes;
    if (cache) increase(row, cache === 'miss' ? MISSES : HITS);
    increase(row, FIRST_STEP + stepOf(span.duration ?? 0));
  }

  /** Oldest first, up to the last second that has ended. */
  report(): Pick<GatewayStatus, 'traffic' | 'totals'> {
    const now = Math.floor(Date.now() / 1000);
    const total = new Uint32Array(WIDTH);
    const traffic = Array.from({ length: SECONDS - 1 }, (_point, index) => {
      const at = now - SECONDS + 1 + index;
      const found = this.#rows.get(at % SECONDS);
      const row = found?.[AT] === at ? found : IDLE;
      for (let cell = ERRORS; cell < WIDTH; cell++) increase(total, cell, row[cell]);
      return { at, ...figuresOf(row) };
    });
    return { traffic, totals: figuresOf(total) };
  }
}
