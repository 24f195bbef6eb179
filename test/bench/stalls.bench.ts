import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { methodTable } from '@hintgate/protocol';
import { launch, type Running } from '../support/process';
import { startProduct } from '../support/product';
import { rpcBody } from './load';
import { STALL_CASES } from './stall-cases';

const LIMIT_MS = 100;

/** Work that a request leaves behind, such as its audit entry, is counted for this long. */
const AFTERMATH_MS = 150;

const nodeArgs = ['--import', resolve('test/bench/loop-probe.js')];

function probe(running: Running) {
  const report = running.logs.filter(({ msg }) => msg === 'probe').length + 1;
  running.child.kill('SIGUSR2');
  return running.logged((log) => log.report === report);
}

/** What a reply says: `ok`, or the reasons of its errors. */
function outcomeOf(text: string) {
  const reasons = [JSON.parse(text)]
    .flat()
    .map(({ error, result }) => error?.data.reason ?? (result.isError ? 'tool error' : 'ok'));
  return [...new Set(reasons)].join(' and ');
}

/**
 * The longest hold of a gateway's event loop for each method's worst requests within the limits.
 * ONLY=PATTERN picks cases by their method and label.
 */
export default async function () {
  const missing = Object.keys(methodTable).filter(
    (name) => !STALL_CASES.some(({ method }) => method === name),
  );
  if (missing.length > 0) throw new Error(`No case for ${missing.join(', ')}.`);

  const product = await startProduct({ mode: 'embedded', nodeArgs });
  const stdio = launch(['stdio', ...product.args], { nodeArgs });
  const lines = createInterface(stdio.child.stdout)[Symbol.asyncIterator]();
  await stdio.logged(({ msg }) => msg.startsWith('Ready'));
  const overHttp = async (body: string) =>
    (await fetch(`${product.url}/mcp`, { method: 'POST', body })).text();
  const overStdio = async (body: string) => {
    stdio.child.stdin.write(`${body}\n`);
    return (await lines.next()).value;
  };

  const over: string[] = [];
  console.log('held ms  took ms  peak MB  request');
  for (const { method, label, params, body, door, outcome = 'ok' } of STALL_CASES) {
    const name = `${method}: ${label}`;
    if (!new RegExp(process.env.ONLY ?? '').test(name)) continue;
    const request = rpcBody(method, await params(product));
    const text = JSON.stringify(body ? body(request) : request);
    const [running, send] = door === 'stdio' ? [stdio, overStdio] : [product.first, overHttp];
    await probe(running);
    const started = performance.now();
    const reply = await send(text);
    const tookMs = performance.now() - started;
    await sleep(AFTERMATH_MS);
    const { heldMs, peakBytes } = await probe(running);

    const figures = [heldMs, tookMs, peakBytes / 2 ** 20].map((it) => it.toFixed(0).padStart(7));
    const got = outcomeOf(reply);
    console.log(`${figures.join('  ')}  ${name}${got === outcome ? '' : ` (GOT ${got})`}`);
    if (heldMs > LIMIT_MS || got !== outcome) over.push(name);
  }
  if (over.length > 0) {
    console.log(`\n${over.length} held it for over ${LIMIT_MS} ms, or got another outcome.`);
    process.exitCode = 1;
  }
}
