import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../support/programs';
import { scratchFolder } from '../support/scratch';

export interface Load {
  /** The whole URL, such as http://127.0.0.1:8000/mcp. */
  url: string;
  /** Sent in turn, from the first again after the last. */
  bodies: unknown[];
  headers?: Record<string, string>;
  connections?: number;
  seconds?: number;
  /** Text that every good reply holds. */
  expected?: string;
  /** Reading each reply costs the generator a share of the same cores. Statuses always count. */
  checkReplies?: boolean;
}

/** Times are in milliseconds. */
export interface Measured {
  rate: number;
  p50: number;
  p99: number;
  requests: number;
  failed: number;
}

export const MCP_HEADERS = {
  accept: 'application/json, text/event-stream',
  'mcp-protocol-version': '2025-06-18',
};

export const rpcBody = (method: string, params: unknown) => ({
  jsonrpc: '2.0',
  id: 1,
  method,
  params,
});

export const toolBody = (name: string, args: unknown) =>
  rpcBody('tools/call', { name, arguments: args });

/** Runs wrk, with one thread. */
export async function load(options: Load): Promise<Measured> {
  const {
    url,
    bodies,
    connections = 32,
    seconds = 5,
    expected = '"result"',
    checkReplies = true,
  } = options;
  const wrk = findProgram('wrk');
  if (!wrk) throw new Error('The benchmarks need wrk, the load generator.');
  const file = join(scratchFolder(), 'bodies');
  writeFileSync(file, `${bodies.map((body) => JSON.stringify(body)).join('\n')}\n`);
  const headers = Object.entries({ 'content-type': 'application/json', ...options.headers });
  const { stdout } = await promisify(execFile)(wrk, [
    ...`-t1 -c${connections} -d${seconds}s --timeout 20s`.split(' '),
    ...headers.flatMap(([name, value]) => ['-H', `${name}: ${value}`]),
    '-s',
    resolve('test/bench/load.lua'),
    url,
    '--',
    file,
    expected,
    checkReplies ? 'check' : 'trust',
  ]);
  const result = JSON.parse(stdout.split('RESULT ')[1]!);
  return { ...result, rate: result.requests / result.seconds };
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
}

/**
 * Warms each contender up with checked replies, measures all in turn for some rounds, and gives
 * each one's medians. A contender may give new bodies for each round. Any failure is an error.
 */
export async function interleaved<Name extends string>(
  contenders: Record<Name, Load | (() => Load)>,
  rounds = 3,
  { warmUpSeconds = 3, afterEach = async (_load: Load): Promise<unknown> => undefined } = {},
): Promise<Record<Name, Measured>> {
  const names = Object.keys(contenders) as Name[];
  const runs = new Map(names.map((name) => [name, [] as Measured[]]));
  for (let round = 0; round <= rounds; round++) {
    for (const name of names) {
      const contender: Load | (() => Load) = contenders[name];
      const options = typeof contender === 'function' ? contender() : contender;
      const measured = await load(
        round === 0 ? { ...options, seconds: warmUpSeconds } : { checkReplies: false, ...options },
      );
      if (measured.failed > 0)
        throw new Error(`${name}: ${measured.failed} of ${measured.requests} requests failed.`);
      await afterEach(options);
      if (round > 0) runs.get(name)!.push(measured);
    }
  }
  const middle = (name: Name, field: keyof Measured) =>
    median(runs.get(name)!.map((run) => run[field]));
  return Object.fromEntries(
    names.map((name) => [
      name,
      {
        rate: middle(name, 'rate'),
        p50: middle(name, 'p50'),
        p99: middle(name, 'p99'),
        requests: middle(name, 'requests'),
        failed: 0,
      },
    ]),
  ) as Record<Name, Measured>;
}

export const figures = ({ rate, p50, p99 }: Measured) =>
  `${Math.round(rate).toLocaleString('en')} a second, p50 ${p50.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms`;
