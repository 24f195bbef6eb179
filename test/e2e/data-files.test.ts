import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileOf, runAsOwner } from '../../libs/sources/src/duckdb/testing/sources';
import { describeProduct, startProduct } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

describeProduct('data files', () => {
  test('are served with hiding and masking, seen when changed, and left free for their owner', async () => {
    const path = scratchFolder();
    const header = 'id;email;salary;amount\n';
    const orders = fileOf('orders.csv', `${header}1;ann@example.com;987654;1,5\n`, path);
    fileOf('broken.xlsx', 'not one', path);
    const knowledge = fileOf(
      'knowledge.yaml',
      'terms: [{ term: takings, meaning: The amounts before tax }]',
    );
    const database = join(scratchFolder(), 'shop.duckdb');
    await runAsOwner(database, 'CREATE TABLE stock AS SELECT 1 AS n');
    const product = await startProduct({
      config: {
        sources: {
          files: { type: 'duckdb', path, hide: ['orders.salary'], knowledge },
          shop: { type: 'duckdb', path: database },
          buyer: {
            type: 'query',
            source: 'files',
            sql: 'SELECT email AS e FROM orders WHERE id = :id',
            params: { id: 'An order' },
          },
        },
      },
    });
    const patient = { timeout_ms: 30_000 };
    const rows = async (source: string, query: string) =>
      (await product.call('sql.query', { source, query, ...patient })).data;

    const { text } = await product.call('mcp.context', {
      question: 'takings of orders, and broken',
      format: 'text',
      ...patient,
    });
    expect(text).toContain('The amounts before tax');
    expect(text).toContain('amount');
    expect(text).toContain('broken.xlsx cannot be read');
    expect(text).not.toMatch(/salary|987654|ann@/);
    const buyer = await product.call('mcp.context', {
      context_hint: 'buyer',
      id: 1,
      format: 'text',
      ...patient,
    });
    expect(buyer.text).toContain('a**@');
    expect(buyer.text).not.toContain('ann@');

    const total = 'SELECT sum(amount) AS total FROM orders';
    expect(await rows('files', total)).toEqual([{ total: 1.5 }]);
    writeFileSync(orders, `${header}1;ann@example.com;987654;2,5\n`);
    expect(await rows('files', total)).toEqual([{ total: 2.5 }]);

    expect(await rows('shop', 'FROM stock')).toEqual([{ n: 1 }]);
    // A read in the background, such as that of a profile, may hold the lock for a moment.
    await eventually(() => runAsOwner(database, 'UPDATE stock SET n = 2'));
    expect(await rows('shop', 'FROM stock')).toEqual([{ n: 2 }]);

    const endless = 'SELECT max(hash(range)) FROM range(1000000000000000)';
    const stopped = await product.fail('sql.query', {
      source: 'shop',
      query: endless,
      timeout_ms: 500,
    });
    expect(stopped.data.reason).toBe('deadline_exceeded');
    // Another reader takes over. The endless statement would hold its lock if it still ran.
    expect(await rows('shop', 'SELECT n + 1 AS n FROM stock')).toEqual([{ n: 3 }]);
    await eventually(() => runAsOwner(database, 'UPDATE stock SET n = 4'));
  });
});
