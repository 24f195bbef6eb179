import { join } from 'node:path';
import { startProduct } from '../../support/product';
import { eventually, scratchFolder } from '../../support/scratch';
import { generateWarehouse } from './generate';

/** The product on the generated warehouse, once the values of all its tables are indexed. */
export async function startOnWarehouse() {
  const path = join(scratchFolder(), 'warehouse.db');
  generateWarehouse(path);
  const product = await startProduct({
    config: { sources: { warehouse: { type: 'sqlite', path } } },
  });
  await eventually(async () => {
    // The first and the last of these tables by name, and one of the last to be created.
    const table_name = ['ad_clicks_approvals', 'work_orders_translations', 'stg_payment_methods'];
    const { context } = await product.call('mcp.context', {
      context_hint: 'schema',
      table_name,
      limit: 3,
    });
    for (const { table, columns } of context.schema)
      if (!columns.some(({ values }: any) => values))
        throw new Error(`${table} is not indexed yet`);
    const { text } = await product.call('mcp.context', { question: 'orders', format: 'text' });
    if (text.includes('still being read')) throw new Error('Some tables are not read yet');
  });
  return product;
}
