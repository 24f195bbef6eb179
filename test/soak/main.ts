// npm run soak -- [MINUTES]
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryOf } from '../bench/memory';
import { sqliteFile, startProduct, type Product } from '../support/product';
import { cleanUp, eventually, scratchFolder } from '../support/scratch';
import { chainAgent, databaseAgent, documentAgent, TENANTS, type Run } from './agents';
import { Findings } from './checks';

const DOWN_MS = 2000;
const UP_MS = 6000;
const SAMPLE_MS = 1000;
const LEAST_CALLS = 100;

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

async function soak(minutes: number) {
  const folder = scratchFolder();
  const databaseOf = (tenant: string) => join(folder, `${tenant}.db`);
  for (const tenant of TENANTS) {
    sqliteFile(
      databaseOf(tenant),
      `PRAGMA journal_mode = WAL; CREATE TABLE counter (owner TEXT, value INTEGER);
       INSERT INTO counter VALUES ('${tenant}', 0)`,
    );
  }
  const product = await startProduct({
    folder,
    mode: 'team',
    config: {
      sources: Object.fromEntries(
        TENANTS.map((name) => [name, { type: 'sqlite', path: databaseOf(name) }]),
      ),
      keys: TENANTS.map((name) => ({ name, key: `key-${name}`, tenant: name, sources: [name] })),
      limits: { rate: '100000/s' },
    },
  });
  const findings = new Findings();
  const run: Run = { product, findings, over: false };
  const agents = TENANTS.flatMap((tenant) => [
    databaseAgent(run, tenant, databaseOf(tenant)),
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
  for (const what of ['chain.append', 'documents.put', 'sql.query', 'mcp.context']) {
    if ((findings.counts.get(`${what} ok`) ?? 0) < LEAST_CALLS)
      findings.fault('too little load', what);
  }

  // What was acknowledged must be there for gateways that have nothing in memory.
  await Promise.all(product.gateways.map((gateway) => gateway.stop('SIGKILL')));
  product.gateways.splice(0, 2, await product.startGateway());
  await eventually(() =>
    product.call('sql.query', { query: 'SELECT 1' }, { key: `key-${TENANTS[0]}` }),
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
