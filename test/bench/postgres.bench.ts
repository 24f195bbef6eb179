import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { startProduct } from '../support/product';
import { startPostgres, type DatabaseServer } from '../support/servers';
import { newQuestions, POINT_QUERIES, TASK } from './chinook';
import { figures, interleaved, median, MCP_HEADERS, toolBody, type Load } from './load';
import { startDbhub, startToolbox, toolText } from './peers';

const WIDE_TABLES = 5000;

const times = (value: number) => `${value.toFixed(value < 10 ? 2 : 0)} times`;
const over = (url: string, bodies: unknown[], expected?: string): Load => ({
  url,
  bodies,
  expected,
  headers: MCP_HEADERS,
});
const contextBody = (question: string) => toolBody('get_context', { question });

/** Chinook's names on PostgreSQL: `TrackId` is `track_id`. */
const snakeCase = (text: string) => text.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase();

async function createDatabase(server: DatabaseServer, batches: string[]) {
  const database = await server.createDatabase();
  await database.sql('ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader');
  for (const batch of [...batches, 'VACUUM ANALYZE']) await database.sql(batch);
  return { ...database, readerUrl: database.url.replace('postgres@', 'reader:reader@') };
}

const serve = (url: string) =>
  startProduct({ config: { sources: { db: { type: 'postgres', url } } } });

/** Commits a hundred writes a second while `work` runs, so that no cached row stays current. */
async function whileWriting<T>(url: string, work: () => Promise<T>) {
  const client = new pg.Client(url);
  await client.connect();
  const done = new AbortController();
  const writing = (async () => {
    while (!done.signal.aborted) {
      await Promise.all([
        client.query('UPDATE artist SET name = name WHERE artist_id = 1'),
        sleep(10),
      ]);
    }
  })();
  try {
    return await work();
  } finally {
    done.abort();
    await writing;
    await client.end();
  }
}

async function besidePeers(server: DatabaseServer, dataFolder: string) {
  const dump = readFileSync(join(dataFolder, 'databases/chinook/Chinook_PostgreSql.sql'), 'utf8');
  const { url, readerUrl } = await createDatabase(server, [dump.split('\\c chinook;')[1]!]);
  const product = await serve(readerUrl);
  const ours = `${product.url}/mcp`;
  const toolbox = await startToolbox({ postgres: readerUrl });
  const dbhub = await startDbhub({ postgres: readerUrl });

  const tables = TASK.tables.map(snakeCase);
  const calls = { toolbox: toolbox.contextTask(tables), dbhub: dbhub.contextTask(tables) };
  for (const [at, bodies] of [
    [ours, [contextBody(TASK.question)]],
    [toolbox.url, calls.toolbox],
    [dbhub.url, calls.dbhub],
  ] as const) {
    const text = (await Promise.all(bodies.map((body) => toolText(at, body)))).join('\n');
    const missing = [...tables, 'milliseconds', 'quantity', 'Rock'].filter(
      (it) => !text.includes(it),
    );
    if (missing.length > 0) throw new Error(`${at} did not return ${missing.join(', ')}:\n${text}`);
  }

  const queries = POINT_QUERIES.map(snakeCase);
  const points = await interleaved({
    hintgate: over(
      ours,
      queries.map((query) => toolBody('sql_query', { query })),
      'milliseconds',
    ),
    toolbox: over(toolbox.url, queries.map(toolbox.query), 'milliseconds'),
    dbhub: over(dbhub.url, queries.map(dbhub.query), 'milliseconds'),
  });
  console.log('point queries, never cached');
  for (const [name, measured] of Object.entries(points))
    console.log(`  ${name}: ${figures(measured)}`);
  const [ofDbhub, ofToolbox] = [points.dbhub, points.toolbox].map(({ rate }) =>
    times(points.hintgate.rate / rate),
  );
  console.log(`  ${ofDbhub} DBHub, ${ofToolbox} Toolbox`);

  async function contextTasks(title: string) {
    const tasks = await interleaved({
      fresh: () => over(ours, newQuestions(200_000).map(contextBody), '## sample_data'),
      repeated: over(ours, [contextBody(TASK.question)], 'invoice_line'),
      toolbox: over(toolbox.url, calls.toolbox),
      dbhub: over(dbhub.url, calls.dbhub),
    });
    const rates = (['toolbox', 'dbhub'] as const).map(
      (name) => tasks[name].rate / calls[name].length,
    );
    console.log(
      `context tasks a second, ${title}: toolbox ${rates[0]!.toFixed(0)}, dbhub ${rates[1]!.toFixed(0)}`,
    );
    const ways = { 'a new question each time': tasks.fresh, 'a repeated question': tasks.repeated };
    for (const [how, measured] of Object.entries(ways)) {
      const gain = times(measured.rate / Math.max(...rates));
      console.log(`  hintgate, ${how}: ${figures(measured)}; ${gain} the faster peer`);
    }
  }
  await contextTasks('on a quiet server');
  await whileWriting(url, () => contextTasks('during 100 commits a second'));
  await Promise.all([product.stop(), toolbox.stop(), dbhub.stop()]);
}

async function wideCatalogue(server: DatabaseServer) {
  const table = (n: number) => `CREATE TABLE table_${n} (
    id int PRIMARY KEY, parent_id int REFERENCES table_${n >> 1}, name text NOT NULL,
    status varchar(20) DEFAULT 'new', amount numeric(12, 2), quantity int, created date, note text);`;
  // One transaction may hold only so many locks.
  const batches = Array.from({ length: WIDE_TABLES / 100 }, (_, batch) =>
    Array.from({ length: 100 }, (_, n) => table(batch * 100 + n)).join(''),
  );
  const { readerUrl } = await createDatabase(server, batches);
  const seconds = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const product = await serve(readerUrl);
    const params = {
      context_hint: 'schema',
      required: ['schema'],
      table_name: `table_${WIDE_TABLES - 1}`,
    };
    await product.call('mcp.context', params);
    seconds.push((performance.now() - start) / 1000);
    await product.stop();
  }
  console.log(
    `${WIDE_TABLES} tables, from launch to the first schema: ${median(seconds).toFixed(2)} s`,
  );
}

/** Hintgate with its default settings, Google's MCP Toolbox and DBHub, on one server and one role. */
export default async function (dataFolder: string) {
  const server = await startPostgres(['--shared_buffers=128MB']);
  await server.sql("CREATE ROLE reader LOGIN PASSWORD 'reader'");
  await besidePeers(server, dataFolder);
  await wideCatalogue(server);
}
