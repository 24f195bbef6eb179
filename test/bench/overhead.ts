import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveHttp } from '@hintgate/gateway/server';
import type { Gateway } from '@hintgate/runtime/gateway';
import { openGateway } from '@hintgate/runtime/open';
import { onCleanUp, scratchFolder } from '../support/scratch';
import { copyOfChinook, newQuestions, POINT_QUERIES, TASK } from './chinook';
import { load, median, rpcBody } from './load';

const ROUNDS = Number(process.env.ROUNDS ?? 7);
export const KEY = 'the key of the benchmark';

const query = (text: string) => rpcBody('sql.query', { query: text });
const context = (question: string) => rpcBody('mcp.context', { question });

const WORKLOADS = {
  'point queries by number': () => POINT_QUERIES.map(query),
  'point queries by text, all different': () =>
    Array.from({ length: 50_000 }, (_, at) => query(`SELECT * FROM Genre WHERE Name = 'g${at}'`)),
  'a repeated question': () => [context(TASK.question)],
  'a new question each time': () => newQuestions(50_000).map(context),
};

/**
 * What one part of a gateway costs. The product cannot switch a part off, so the gateway runs in
 * this process, and every other round replaces that part's functions with those of `standIns`.
 */
export async function measureOverhead(
  dataFolder: string,
  part: 'access' | 'telemetry',
  standIns: (gateway: Gateway) => object | Promise<object>,
) {
  const dataDir = scratchFolder();
  const config = join(dataDir, 'hintgate.yaml');
  const sources = { chinook: { type: 'sqlite', path: copyOfChinook(dataFolder) } };
  const keys = [{ name: 'bench', key: KEY, rate_limit: '1000000/s' }];
  writeFileSync(config, JSON.stringify({ sources, keys }));
  const gateway = await openGateway({ config, dataDir }, 'warn');
  const server = await serveHttp(gateway, { host: '127.0.0.1', port: 0 });
  onCleanUp(() => server.close().then(() => gateway.close()));

  const { access } = gateway;
  const headers = { authorization: `Bearer ${KEY}` };
  const caller = await access.identify(headers.authorization);
  const without = await standIns(gateway);
  const variants = {
    with: Object.fromEntries(Object.entries(gateway[part]).filter(([name]) => name in without)),
    without,
  };

  async function measure(variant: keyof typeof variants, bodies: unknown[], checkReplies = false) {
    Object.assign(gateway[part], variants[variant]);
    const before = process.cpuUsage();
    const url = `${server.url}/mcp`;
    const { rate, requests, failed } = await load({
      url,
      bodies,
      headers,
      seconds: 3,
      checkReplies,
    });
    if (failed > 0) throw new Error(`${failed} of ${requests} requests failed.`);
    // A listing writes what is left of the audit log, which belongs to this round.
    await access.handlers['audit.list']({ limit: 1, unauthenticated: true }, { caller } as any);
    const { user, system } = process.cpuUsage(before);
    return { rate, cpu: (user + system) / requests };
  }

  for (const [name, bodies] of Object.entries(WORKLOADS)) {
    await measure('with', bodies(), true);
    const pairs = [];
    for (let round = 0; round < ROUNDS; round++)
      pairs.push({ off: await measure('without', bodies()), on: await measure('with', bodies()) });
    const losses = pairs.map(({ on, off }) => 100 * (1 - on.rate / off.rate));
    const rate = Math.round(median(pairs.map(({ on }) => on.rate))).toLocaleString('en');
    const added = median(pairs.map(({ on, off }) => on.cpu - off.cpu));
    console.log(
      `${name}: ${rate} a second; they cost ${median(losses).toFixed(1)}% of throughput ` +
        `(${Math.min(...losses).toFixed(1)} to ${Math.max(...losses).toFixed(1)}), ` +
        `and ${added.toFixed(1)} of ${median(pairs.map(({ on }) => on.cpu)).toFixed(1)} µs of the gateway's CPU a request`,
    );
  }
}
