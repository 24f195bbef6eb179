// npm run soak -- [MINUTES]
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryOf } from '../bench/memory';
import { sqliteFile, startProduct, type Product } from '../support/product';
import { cleanUp, eventually, scratchFolder } from '../support/scratch';
import { chainAgent, databaseAgent, documentAgent, TENANTS, type Run } from './agents';
import { Findings } from './checks';
import { echoProviders } from './echo-provider';
import {
  COMMON,
  csvText,
  dataFileAgent,
  knowledgeFileAgent,
  knowledgeText,
  replaceFile,
  storedKnowledgeAgent,
} from './editing-agents';
import { modelAgent } from './model-agent';

const DOWN_MS = 2000;
const UP_MS = 6000;
const SAMPLE_MS = 1000;
/** Each of these must succeed this often in each minute. */
const LEAST_LOAD = {
  'chain.append ok': 100,
  'documents.put ok': 100,
  'sql.query ok': 100,
  'mcp.context ok': 100,
  'model stream ok': 100,
  'knowledge.review ok': 20,
  'knowledge file saved': 20,
  'data file read': 20,
};

/** The first gateway and the first worker are spared, so that a leak in them has time to show. */
function faultsOf(product: Product): [string, () => Promise<unknown>][] {
  const { gateways, workers, redis } = product;
  const outage = async (kill: () => Promise<unknown>, revive: () => Promise<unknown>) => {
    await kill();
    await sleep(DOWN_MS);
    await revive();
  };
  const killWorker = () => workers[1]!.stop('SIGKILL');
  const reviveWorker = async () => (workers[1] = await product.startWorker());
  return [
    ['a worker', () => outage(killWorker, reviveWorker)],
    [
      'Redis',
      () =>
        outage(
          () => redis!.stop('SIGKILL'),
          () => redis!.start(),
        ),
    ],
    [
      'a gateway',
      () =>
        outage(
          () => gateways[1]!.stop('SIGKILL'),
          async () => (gateways[1] = await product.startGateway()),
        ),
    ],
  ];
}

const filesOf = (folder: string, tenant: string) => ({
  database: join(folder, tenant, 'counter.db'),
  knowledge: join(folder, tenant, 'knowledge.yaml'),
  csv: join(folder, tenant, 'readings.csv'),
});

/** Each tenant has a database with a knowledge file, and a CSV file. One more database is common. */
function sourcesIn(folder: string) {
  const sources: Record<string, object> = {
    [COMMON]: {
      type: 'sqlite',
      path: sqliteFile(join(folder, 'common.db'), 'CREATE TABLE prices (id)'),
    },
  };
  for (const tenant of TENANTS) {
    const { database, knowledge, csv } = filesOf(folder, tenant);
    mkdirSync(join(folder, tenant));
    sqliteFile(
      database,
      `PRAGMA journal_mode = WAL; CREATE TABLE counter (owner TEXT, value INTEGER);
       INSERT INTO counter VALUES ('${tenant}', 0)`,
    );
    replaceFile(knowledge, knowledgeText(tenant, 0));
    replaceFile(csv, csvText(tenant, 0));
    sources[tenant] = { type: 'sqlite', path: database, knowledge };
    sources[`${tenant}_files`] = { type: 'duckdb', path: csv };
  }
  return sources;
}

async function soak(minutes: number) {
  const folder = scratchFolder();
  const findings = new Findings();
  const product = await startProduct({
    folder,
    mode: 'team',
    config: {
      sources: sourcesIn(folder),
      providers: await echoProviders(findings),
      keys: TENANTS.map((name) => ({
        name,
        key: `key-${name}`,
        tenant: name,
        admin: true,
        sources: [name, `${name}_files`, COMMON],
        providers: ['*'],
      })),
      limits: { rate: '100000/s' },
    },
  });
  const run: Run = { product, findings, over: false };
  const agents = TENANTS.flatMap((tenant) => [
    databaseAgent(run, tenant, filesOf(folder, tenant).database),
    knowledgeFileAgent(run, tenant, filesOf(folder, tenant).knowledge),
    dataFileAgent(run, tenant, filesOf(folder, tenant).csv),
    storedKnowledgeAgent(run, tenant),
    modelAgent(run, tenant, 'openai'),
    modelAgent(run, tenant, 'anthropic'),
    ...['one', 'two'].flatMap((scope) => [
      chainAgent(run, tenant, scope),
      documentAgent(run, tenant, scope),
    ]),
  ]);
  const working = agents.map(async (agent) => {
    while (!run.over) await agent.step();
  });

  const lasting = { gateway: product.gateways[0]!, worker: product.workers[0]! };
  const memory = Object.entries(lasting).map(([name, { pid }]) => ({
    name,
    pid,
    samples: [] as number[],
  }));
  const sampler = setInterval(() => {
    for (const { pid, samples } of memory) samples.push(memoryOf(pid).now);
  }, SAMPLE_MS);

  const faults = faultsOf(product);
  const end = Date.now() + minutes * 60_000;
  for (let turn = 0; Date.now() < end; turn++) {
    await sleep(UP_MS);
    const [name, cause] = faults[turn % faults.length]!;
    await cause();
    findings.count(`killed ${name}`);
  }
  run.over = true;
  await Promise.all(working);
  clearInterval(sampler);
  for (const { name, samples } of memory) findings.checkMemory(name, samples);
  for (const [what, least] of Object.entries(LEAST_LOAD)) {
    if ((findings.counts.get(what) ?? 0) < least * minutes) findings.fault('too little load', what);
  }

  // What was acknowledged must be there for gateways that have nothing in memory.
  await Promise.all(product.gateways.map((gateway) => gateway.stop('SIGKILL')));
  product.gateways.splice(0, 2, await product.startGateway());
  await eventually(() =>
    product.call('sql.query', { source: COMMON, query: 'SELECT 1' }, { key: `key-${TENANTS[0]}` }),
  );
  for (const agent of agents) await agent.finish();
  return findings.report();
}

const minutes = Number(process.argv[2] ?? 10);
if (!(minutes > 0)) {
  console.error('Usage: npm run soak -- [MINUTES]');
  process.exit(2);
}
process.once('SIGINT', () => void cleanUp().then(() => process.exit(130)));
console.log(`Two gateways, two workers and Redis under mixed load for ${minutes} min.`);
process.exit((await soak(minutes).finally(cleanUp)) ? 0 : 1);
