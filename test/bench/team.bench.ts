import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';
import { copyOfChinook, newQuestions, POINT_QUERIES } from './chinook';
import { figures, interleaved, load, MCP_HEADERS, rpcBody, toolBody, type Load } from './load';
import { startDbhub } from './peers';

const WAIT_MS = 50;
const PLACES = 16;

const pointQueries = ({ url }: Product): Load => ({
  url: `${url}/mcp`,
  bodies: POINT_QUERIES.map((query) => toolBody('sql_query', { query })),
  expected: 'Milliseconds',
  headers: MCP_HEADERS,
});

async function delayOfTheQueue(title: string, team: Product, embedded: Product) {
  const alone = (product: Product) => ({ ...pointQueries(product), connections: 1, seconds: 3 });
  const one = await interleaved({ team: alone(team), embedded: alone(embedded) });
  console.log(`point queries, one at a time, ${title}`);
  console.log(`  embedded: ${figures(one.embedded)}\n  through the queue: ${figures(one.team)}`);
  console.log(`  the queue adds ${(one.team.p50 - one.embedded.p50).toFixed(2)} ms at the median`);
}

async function rateThroughTheQueue(team: Product, sqlite: string) {
  const peer = await startDbhub({ sqlite });
  const { hintgate, dbhub } = await interleaved({
    hintgate: pointQueries(team),
    dbhub: { ...pointQueries(team), url: peer.url, bodies: POINT_QUERIES.map(peer.query) },
  });
  await peer.stop();
  console.log('point queries at 32 connections, never cached');
  console.log(`  a gateway, two workers and Redis: ${figures(hintgate)}`);
  console.log(`  dbhub: ${figures(dbhub)}\n  ${(hintgate.rate / dbhub.rate).toFixed(2)} times`);
}

/** Prints Redis's memory after each 20,000 requests or so, until there have been 100,000. */
async function memoryOfRedis(title: string, { redis: server }: Product, next: () => Load) {
  const redis = new Redis(server!.url);
  const megabytes = async () =>
    (Number(/used_memory:(\d+)/.exec(await redis.info('memory'))![1]) / 2 ** 20).toFixed(2);
  const readings = [`${await megabytes()} at 0`];
  for (let total = 0; total < 100_000;) {
    const { requests, failed } = await load({ ...next(), seconds: 1 });
    if (failed > 0) throw new Error(`${failed} of ${requests} requests failed.`);
    total += requests;
    if (total >= readings.length * 20_000 || total >= 100_000)
      readings.push(`${await megabytes()} at ${total.toLocaleString('en')}`);
  }
  console.log(`Redis's megabytes, ${title}: ${readings.join('; ')}; ${await redis.dbsize()} keys`);
  redis.disconnect();
}

async function growthWithWorkers() {
  const path = join(scratchFolder(), 'slow.mjs');
  writeFileSync(
    path,
    `export default { resolve: () => new Promise((done) => setTimeout(done, ${WAIT_MS}, { waited: true })) };`,
  );
  const config = { sources: { slow: { type: 'module', path, concurrency: PLACES } } };
  const product = await startProduct({ mode: 'team', config, gateways: 1, workers: 1 });
  const waiting: Load = {
    url: `${product.url}/mcp`,
    bodies: [rpcBody('mcp.context', { context_hint: 'slow' })],
    expected: 'waited',
    connections: PLACES * 8,
    seconds: 10,
  };
  console.log(`a source that waits ${WAIT_MS} ms, ${PLACES} calls at once in each worker`);
  let before: number | undefined;
  for (const count of [1, 2, 4]) {
    while (product.workers.length < count) product.workers.push(await product.startWorker());
    const { slow } = await interleaved({ slow: waiting }, 1);
    const growth = before ? `; ${(slow.rate / before).toFixed(2)} times` : '';
    console.log(`  ${count} of them: ${figures(slow)}${growth}`);
    before = slow.rate;
  }
}

/** Team mode, with every process and the load generator on this machine's cores. */
export default async function (dataFolder: string) {
  const sqlite = copyOfChinook(dataFolder);
  const config = { sources: { chinook: { type: 'sqlite', path: sqlite } } };
  const team = await startProduct({ mode: 'team', config, gateways: 1 });
  const embedded = await startProduct({ config });
  await delayOfTheQueue('on new processes', team, embedded);
  // V8 optimises the queue's code only after some tens of thousands of jobs.
  for (const product of [team, embedded])
    await load({ ...pointQueries(product), connections: 4, seconds: 10 });
  await delayOfTheQueue('after ten seconds of load', team, embedded);
  await embedded.stop();
  await rateThroughTheQueue(team, sqlite);

  await memoryOfRedis('point queries', team, () => pointQueries(team));
  await memoryOfRedis('a new question each time, which fills the cache', team, () => ({
    url: `${team.url}/mcp`,
    bodies: newQuestions(20_000).map((question) => toolBody('get_context', { question })),
    expected: '## sample_data',
    headers: MCP_HEADERS,
  }));
  await team.stop();
  await growthWithWorkers();
}
