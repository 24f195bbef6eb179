// Statistics need server settings of their own, so these servers are shared with no other suite.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import mysql from 'mysql2/promise';
import { runCommand } from '../support/process';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { scratchFolder } from '../support/scratch';
import { createDatabase, MARIADB, POSTGRES } from './servers';

const SHOP = `
  CREATE TABLE users (id int PRIMARY KEY, name varchar(40));
  CREATE TABLE orders (id int PRIMARY KEY, buyer int, total int, placed date);
  CREATE TABLE payroll (id int PRIMARY KEY);
  INSERT INTO users VALUES (1, 'Ada'); INSERT INTO orders VALUES (1, 1, 5, '2026-01-01')`;

const SERVERS = [
  {
    engine: POSTGRES,
    args: ['--shared_preload_libraries=pg_stat_statements'],
    refusal: /CREATE EXTENSION pg_stat_statements/,
    permit: (user: string) =>
      `CREATE EXTENSION pg_stat_statements; GRANT pg_read_all_stats TO ${user}`,
    kept: 'SELECT o.total FROM orders o JOIN users u ON u.id = o.buyer WHERE u.name = $1',
  },
  {
    engine: MARIADB,
    args: ['--performance-schema=ON'],
    refusal: /needs SELECT on performance_schema/,
    permit: (user: string) =>
      `GRANT SELECT ON performance_schema.events_statements_summary_by_digest TO ${user}`,
    kept: 'SELECT `o`.`total` FROM `orders` `o` JOIN `users` `u` ON `u`.`id` = `o`.`buyer` WHERE `u`.`name` = ?',
  },
];

for (const { engine, args, refusal, permit, kept } of SERVERS)
  describeWith(engine.programs, `history import from ${engine.title}`, () => {
    test("takes others' queries with their counts, and none of Hintgate's own reads", async () => {
      const server = await engine.start(args);
      const shop = await createDatabase(engine, server, SHOP);
      const product = await startProduct({
        config: { sources: { shop: { ...shop.settings, hide: ['payroll'] } } },
      });
      const run = () => runCommand(['history', 'import', ...product.args]);
      expect(await run()).toMatchObject({ code: 1, stderr: expect.stringMatching(refusal) });

      await shop.sql(permit(shop.user));
      await product.call('mcp.context', {
        question: 'orders of users',
        context_hint: 'schema+sample_data',
      });
      // MariaDB has a digest only of the first statement in a batch, and `shop.sql` sends batches.
      const application = engine === MARIADB ? await mysql.createConnection(shop.url) : undefined;
      const query = (sql: string) => application?.query(sql) ?? shop.sql(sql);
      for (const name of ['Ada', 'Grace'])
        await query(
          `SELECT o.total FROM orders o JOIN users u ON u.id = o.buyer WHERE u.name = '${name}'`,
        );
      await query('SELECT id FROM payroll');
      await query(`SELECT placed FROM ${application ? shop.name : 'public'}.orders`);
      expect((await run()).stdout).toMatch(/added 2 /);
      expect((await product.call('history.list')).entries).toMatchObject([
        { query: kept, count: 2 },
        { query: expect.stringContaining('placed'), count: 1 },
      ]);

      // What a server or an import leaves of the values must not keep a query from being served.
      const day = engine === MARIADB ? '1 DAY' : "'1 day'";
      const sql = `SELECT extract(year from placed) FROM orders WHERE placed > DATE '2026-01-01' - INTERVAL ${day}
        AND placed < '2027-01-01' AND total > 1000 AND buyer IN (1, 2, 3) LIMIT 500`;
      await query(sql);
      await application?.end();
      await run();
      const file = join(scratchFolder(), 'saved.sql');
      writeFileSync(file, sql);
      await runCommand(['history', 'import', file, ...product.args]);
      const { entries } = await product.call('history.list');
      expect(entries).toHaveLength(4);
      const queries = entries.map(({ id, query }: any) => ({ question: id, sql: query }));
      const terms = [{ term: 'gross', tables: ['orders'], sql: 'sum(totl)' }];
      const [knowledge, config] = ['k.json', 'c.yaml'].map((name) => join(dirname(file), name));
      writeFileSync(
        config!,
        JSON.stringify({ sources: { shop: { ...shop.settings, knowledge } } }),
      );
      writeFileSync(knowledge!, JSON.stringify({ queries, terms }));
      expect((await runCommand(['doctor', ...product.args.with(1, config!)])).stdout).toMatch(
        /4 of 5 entries are served\n.*term "gross" is not served.*no column "totl"/,
      );

      // This role can read what is hidden, so the server is not asked.
      const stale = { question: 'Sales', sql: 'SELECT o.totl FROM orders o' };
      expect((await product.fail('knowledge.put', { queries: [stale] })).message).toMatch(
        /no column "totl" in orders/,
      );
    });
  });
