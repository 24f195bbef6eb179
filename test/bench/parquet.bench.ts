// An aggregate over ten million rows of Parquet beside DuckDB's own time, and context for that file.
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { quantile } from '../eval/retrieval';
import { startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';

const RUNS = 15;
const SIZES = { large: 10_000_000, small: 1000 };

/** Runs them in turn, so that whatever else the machine does weighs on each alike. */
async function medians(cases: Record<string, (run: number) => Promise<unknown>>) {
  const times = Object.keys(cases).map((): number[] => []);
  for (let run = 0; run <= RUNS; run++) {
    for (const [at, work] of Object.values(cases).entries()) {
      const start = performance.now();
      await work(run);
      if (run > 0) times[at]!.push(performance.now() - start);
    }
  }
  return Object.fromEntries(
    Object.keys(cases).map((name, at) => [name, Number(quantile(times[at]!, 0.5).toFixed(1))]),
  );
}

export default async function benchmarkParquet() {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
  });
  const own = await instance.connect();
  const serve = async (rows: number) => {
    const path = join(scratchFolder(), 'sales.parquet');
    await own.run(`COPY (SELECT range AS id, 'region ' || hash(range) % 20 AS region,
      DATE '2020-01-01' + (range % 1500)::INT AS day, hash(range + 1) % 100000 / 100 AS amount
      FROM range(${rows})) TO '${path}'`);
    const config = { sources: { sales: { type: 'duckdb', path } } };
    return { path, ...(await startProduct({ config, mode: 'embedded' })) };
  };
  const [large, small] = [await serve(SIZES.large), await serve(SIZES.small)];
  // Each run differs, so that no reply comes from the cache.
  const aggregate = (from: string, run: number) =>
    `SELECT region, count(*), sum(amount), max(day) FROM ${from} WHERE amount > ${run} GROUP BY region`;
  const ask = (product: typeof large) => (run: number) =>
    product.call('mcp.context', {
      question: `amount of sales in region ${run}`,
      timeout_ms: 30_000,
    });

  console.table({
    'aggregate, median ms': await medians({
      DuckDB: (run) => own.runAndReadAll(aggregate(`'${large.path}'`, run)),
      gateway: (run) =>
        large.call('sql.query', { query: aggregate('sales', run), timeout_ms: 30_000 }),
    }),
    'context, median ms': await medians({ large: ask(large), small: ask(small) }),
  });
}
