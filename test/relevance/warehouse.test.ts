import { measureRecall, tablesFor } from '../eval/table-recall';
import { WAREHOUSE_QUESTIONS } from '../eval/warehouse/questions';
import { startOnWarehouse } from '../eval/warehouse/start';

test('on one connected schema of 1,000 tables, most questions get all their tables in few tokens', async () => {
  const product = await startOnWarehouse();
  expect(await tablesFor(product, { max_tokens: 10_000_000 })).toHaveLength(1000);
  const recall = await measureRecall(product, WAREHOUSE_QUESTIONS);
  expect(recall['all in top 10, %']).toBeGreaterThanOrEqual(90);
  expect(recall['all by default, %']).toBeGreaterThanOrEqual(80);
  expect(recall['median tokens']).toBeLessThan(300);
});
