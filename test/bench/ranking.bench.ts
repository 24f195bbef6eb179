import { selectTables } from '@hintgate/relevance/tables/select-tables';
import type { RankedSource, SelectionRequest } from '@hintgate/relevance/tables/selection';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { Usage } from '@hintgate/relevance/tables/usage';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { MUSIC_SHOP, sourceOf } from '@hintgate/relevance/testing/sources';
import { SQLITE } from '@hintgate/sql/dialects';
import { labelledSets } from '../eval/labelled-sets';
import { WAREHOUSE_QUESTIONS } from '../eval/warehouse/questions';
import { startOnWarehouse } from '../eval/warehouse/start';
import { type Product, startProduct } from '../support/product';

const RANKINGS = 5000;

/** The catalogue and the values that the product reports, to be ranked in this process. */
async function sourceFrom(product: Product): Promise<RankedSource> {
  const { context } = await product.call('mcp.context', {
    context_hint: 'schema',
    max_tokens: 10_000_000,
  });
  await product.stop();
  const values = new ValueIndex();
  const tables = context.schema.map(({ table: name, columns, ...rest }: any) => {
    values.set(
      name,
      columns.flatMap(({ name: column, values }: any) =>
        values ? { column, values, complete: true } : [],
      ),
    );
    return {
      ...rest,
      name,
      columns: columns.map((column: any) => ({ ...column, values: undefined })),
    };
  });
  const index = new TableIndex(tables);
  return { name: 'db', index, values, usage: new Usage(index, SQLITE) };
}

function measure(source: RankedSource, requests: SelectionRequest[]) {
  const times = Array.from({ length: RANKINGS }, (_, at) => {
    const start = performance.now();
    selectTables(requests[at % requests.length]!, [source]);
    return performance.now() - start;
  });
  const sorted = times.toSorted((a, b) => a - b);
  const microseconds = (share: number) => Math.round(1000 * sorted[Math.floor(share * RANKINGS)]!);
  return {
    tables: source.index.tables.length,
    'first, ms': Math.round(times[0]!),
    'median, µs': microseconds(0.5),
    'p99, µs': microseconds(0.99),
  };
}

const asking = (questions: { question: string }[]) =>
  questions.map(({ question }) => ({ question, pinned: [] }));
const pinning = (table: string) => [{ pinned: [{ source: 'db', table }] }];

export default async function benchmarkRanking(dataFolder: string) {
  const rows: Record<string, object> = {};
  const shop = sourceOf(MUSIC_SHOP);
  rows['small shop'] = measure(shop, asking([{ question: 'Top five genres by revenue' }]));
  rows['small shop, one table named'] = measure(shop, pinning('employees'));
  const warehouse = await sourceFrom(await startOnWarehouse());
  rows.warehouse = measure(warehouse, asking(WAREHOUSE_QUESTIONS));
  rows['warehouse, one table named'] = measure(warehouse, pinning('employees'));
  for (const { name, path, questions } of labelledSets(dataFolder)) {
    const source = await sourceFrom(
      await startProduct({ config: { sources: { db: { type: 'sqlite', path } } } }),
    );
    rows[name] = measure(source, asking(questions));
  }
  console.log('Ranking alone, in process. The first ranking of a catalogue builds its index.');
  console.table(rows);
}
