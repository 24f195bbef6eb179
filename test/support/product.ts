import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { launch, type LaunchOptions, type Running } from './process';
import { describeWith } from './programs';
import { rpcClient } from './rpc';
import { eventually, scratchFolder } from './scratch';
import { REDIS_PROGRAMS, startRedis } from './servers';

export type Mode = 'embedded' | 'team';

/** Files under test/e2e run once in each mode. Everything else is embedded unless it asks. */
export const MODE: Mode = (globalThis as any).HINTGATE_TEST_MODE ?? 'embedded';

/** A suite of test/e2e. In team mode it needs Redis. */
export function describeProduct(title: string, suite: () => void, programs: string[] = []) {
  describeWith([...programs, ...(MODE === 'team' ? REDIS_PROGRAMS : [])], title, suite);
}

export interface ProductOptions extends Omit<LaunchOptions, 'cwd'> {
  /** hintgate.yaml. Paths are relative to `folder`. Default: the demo. */
  config?: Record<string, unknown>;
  /** Holds the config and the data folder. */
  folder?: string;
  mode?: Mode;
  gateways?: number;
  workers?: number;
  /** Sent with every call that names no other. */
  key?: string;
}

/** Creates or changes a SQLite file, and returns its path. */
export function sqliteFile(path: string, statements: string) {
  const database = new Sqlite(path);
  database.exec(statements).close();
  return path;
}

/** The built product: one process, or in team mode two gateways, two workers and a Redis. */
export async function startProduct(options: ProductOptions = {}) {
  const {
    folder = scratchFolder(),
    mode = MODE,
    config = { sources: { demo: { type: 'demo' } } },
  } = options;
  const team = mode === 'team';
  const redis = team && !config.redis ? await startRedis() : undefined;
  const configFile = join(folder, 'hintgate.yaml');
  const dataDir = join(folder, 'data');
  /** The options that point any command at this product. */
  const args = ['--config', configFile, '--data-dir', dataDir];
  const launchOptions = { cwd: folder, env: options.env, nodeArgs: options.nodeArgs };

  function writeConfig(next: Record<string, unknown>) {
    writeFileSync(`${configFile}.new`, JSON.stringify({ redis: redis?.url, ...next }, null, 2));
    renameSync(`${configFile}.new`, configFile);
  }

  async function startGateway() {
    const running = launch(['serve', '--port', '0', ...args], launchOptions);
    const { url } = await running.logged((log) => log.msg.startsWith('Ready'));
    return Object.assign(
      running,
      { url: url as string },
      rpcClient(() => url, { key: options.key }),
    );
  }

  async function startWorker() {
    const running = launch(['worker', '--port', '0', ...args], launchOptions);
    const { url } = await running.logged((log) => log.msg.startsWith('Ready'));
    return Object.assign(running, { url: url as string });
  }

  writeConfig(config);
  const times = <T>(length: number, start: () => Promise<T>) =>
    Promise.all(Array.from({ length }, start));
  const [gateways, workers] = await Promise.all([
    times(options.gateways ?? (team ? 2 : 1), startGateway),
    times(options.workers ?? (team ? 2 : 0), startWorker),
  ]);
  if (workers.length > 0) await Promise.all(gateways.map(({ url }) => untilWorkersAreSeen(url)));

  let turn = 0;
  return {
    /** `call`, `fail` and `post` go to each gateway in turn. */
    ...rpcClient(() => gateways[turn++ % gateways.length]!.url, { key: options.key }),
    /** The first gateway, for what only one gateway promises, such as seeing its own history. */
    first: gateways[0]!,
    url: gateways[0]!.url,
    gateways,
    workers,
    redis,
    folder,
    dataDir,
    configFile,
    args,
    writeConfig,
    startGateway,
    startWorker,
    stop: () =>
      Promise.all(([...gateways, ...workers] as Running[]).map((running) => running.stop())),
  };
}

export type Product = Awaited<ReturnType<typeof startProduct>>;

function untilWorkersAreSeen(url: string) {
  return eventually(async () => {
    const { problems } = await (await fetch(`${url}/readyz`)).json();
    const waiting = problems.find((problem: string) => /worker|redis/i.test(problem));
    if (waiting) throw new Error(waiting);
  });
}
