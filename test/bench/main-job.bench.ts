import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mockHttp } from '../support/mock-http';
import { sqliteFile, startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';
import { copyOfChinook, POINT_QUERIES, TASK } from './chinook';
import { figures, interleaved, load, median, rpcBody } from './load';
import { memoryOf } from './memory';

const ALL = 'schema+history+sample_data';
const serve = (path: string) =>
  startProduct({ config: { sources: { db: { type: 'sqlite', path } } } });

/** Chinook with further tables beside its own, each with a key to the one before. */
function widened(dataFolder: string, tables: number) {
  const statements = Array.from(
    { length: tables },
    (_, at) =>
      `CREATE TABLE ledger_${at} (id INTEGER PRIMARY KEY, previous INTEGER REFERENCES ledger_${Math.max(0, at - 1)}, label TEXT, amount REAL);
       INSERT INTO ledger_${at} VALUES (1, 1, 'entry ${at}', ${at});`,
  );
  return sqliteFile(copyOfChinook(dataFolder), `BEGIN; ${statements.join('')} COMMIT;`);
}

async function startUp(path: string) {
  const times: number[] = [];
  for (let round = 0; round < 7; round++) {
    const started = performance.now();
    const product = await serve(path);
    await product.call('sql.query', { query: 'SELECT 1' });
    times.push(performance.now() - started);
    await product.stop();
  }
  console.log(`start to first answer: ${median(times).toFixed(0)} ms`);
}

async function largeTable() {
  const times: string[] = [];
  for (const rows of [40, 40_000_000]) {
    const path = sqliteFile(
      join(scratchFolder(), 'events.db'),
      `PRAGMA journal_mode = OFF; CREATE TABLE events (id INTEGER PRIMARY KEY, kind INTEGER); CREATE TABLE ticks (n);
       WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows}) INSERT INTO events SELECT i, i % 7 FROM n;`,
    );
    const product = await serve(path);
    const taken: number[] = [];
    for (let round = 0; round < 50; round++) {
      // A write makes each request read the sample afresh.
      sqliteFile(path, 'INSERT INTO ticks VALUES (1)');
      const started = performance.now();
      await product.call('mcp.context', { required: 'schema+sample_data', table_name: 'events' });
      taken.push(performance.now() - started);
    }
    times.push(`${median(taken).toFixed(2)} ms at ${rows.toLocaleString('en')} rows`);
    await product.stop();
  }
  console.log(`schema and sample, uncached: ${times.join(', ')}`);
}

async function fiveSources() {
  const upstream = await mockHttp(
    (_request, response) => void sleep(100).then(() => response.end('{"ok":true}')),
  );
  const names = ['a', 'b', 'c', 'd', 'e'];
  const sources = Object.fromEntries(
    names.map((name) => [name, { type: 'http', url: `${upstream.url}/${name}` }]),
  );
  for (const mode of ['embedded', 'team'] as const) {
    const product = await startProduct({ mode, config: { sources } });
    const bodies = [rpcBody('mcp.context', { required: names })];
    const { p50 } = await load({ url: `${product.url}/mcp`, bodies, connections: 1, seconds: 3 });
    console.log(`five sources of 100 ms, ${mode}: ${p50.toFixed(0)} ms`);
    await product.stop();
  }
}

/** Start-up, memory, the two main requests over JSON-RPC, and how they bear size. */
export default async function (dataFolder: string) {
  const chinook = copyOfChinook(dataFolder);
  await startUp(chinook);

  const product = await serve(chinook);
  const url = `${product.url}/mcp`;
  await sleep(1000);
  const idle = memoryOf(product.first.pid).now;
  await product.call('mcp.context', { question: TASK.question });
  await sleep(1000);
  console.log(
    `memory with children: ${idle} MB at start, ${memoryOf(product.first.pid).now} MB after a question`,
  );

  const measured = await interleaved({
    'point query': { url, bodies: POINT_QUERIES.map((query) => rpcBody('sql.query', { query })) },
    'point query with all three hints': {
      url,
      bodies: POINT_QUERIES.map((query) =>
        rpcBody('sql.query', { query, context_hint: ALL, format: 'text' }),
      ),
    },
    'context request, repeated': {
      url,
      bodies: [rpcBody('mcp.context', { context_hint: ALL, table_name: 'Track' })],
    },
  });
  for (const [name, result] of Object.entries(measured)) console.log(`${name}: ${figures(result)}`);
  console.log(`memory with children at peak: ${memoryOf(product.first.pid).peak} MB`);
  await product.stop();

  // A different budget each time keeps the whole reply out of the cache.
  const bodies = Array.from({ length: 100_000 }, (_, at) =>
    rpcBody('mcp.context', { context_hint: ALL, table_name: 'Track', max_tokens: 4000 + at }),
  );
  const [small, large] = [await serve(chinook), await serve(widened(dataFolder, 4989))];
  const focused = await interleaved({
    small: { url: `${small.url}/mcp`, bodies, connections: 1, seconds: 3 },
    large: { url: `${large.url}/mcp`, bodies, connections: 1, seconds: 3 },
  });
  console.log(
    `a focused request: ${focused.small.p50} ms on 11 tables, ${focused.large.p50} ms on 5,000: ${(focused.large.p50 / focused.small.p50).toFixed(2)} times`,
  );
  await Promise.all([small.stop(), large.stop()]);

  await largeTable();
  await fiveSources();
}
