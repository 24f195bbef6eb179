import { createInterface } from 'node:readline';
import { HintgateClient } from '@hintgate/client/client';
import { methodTable } from '@hintgate/protocol';
import { launch, runCommand } from '../support/process';
import { cleanUp } from '../support/scratch';
import { median, rpcBody, toolBody } from './load';
import { CASES, COMMANDS, type Case } from './method-cases';
import { mcpResult } from './peers';
import { KEY, sizesAt, startWorld, type World } from './world';

const WARM_UP = 10;
const TIMED = 30;
let calls = 0;

type Door = (test: Case, params: object) => Promise<unknown>;

async function doorsOf({ product }: World): Promise<Record<string, Door>> {
  const client = new HintgateClient({ url: product.url, key: KEY });
  const stdio = launch(['stdio', ...product.args]);
  const lines = createInterface(stdio.child.stdout)[Symbol.asyncIterator]();
  const overStdio = async (body: unknown) => {
    stdio.child.stdin.write(`${JSON.stringify(body)}\n`);
    const { value } = await lines.next();
    const { result, error } = JSON.parse(value);
    if (error || result.isError) throw new Error(value);
  };
  await overStdio(
    rpcBody('initialize', {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'bench', version: '1' },
    }),
  );
  return {
    'JSON-RPC': ({ method }, params) => product.call(method, params),
    client: ({ method }, params) => client.call(method, params as never),
    MCP: ({ tool }, params) =>
      mcpResult(`${product.url}/mcp`, toolBody(tool!, params), { authorization: `Bearer ${KEY}` }),
    stdio: ({ tool }, params) => overStdio(toolBody(tool!, params)),
  };
}

async function timed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median milliseconds of each case through each door that reaches it. */
async function measure(world: World) {
  const times = new Map<string, Record<string, number>>();
  const doors = Object.entries(await doorsOf(world));
  for (const test of CASES) {
    const row: Record<string, number> = {};
    for (const [name, door] of doors.slice(0, test.tool ? undefined : 2)) {
      const taken: number[] = [];
      for (let round = 0; round < WARM_UP + TIMED; round++) {
        const params = await test.params(calls++, world);
        taken.push(await timed(() => door(test, params)));
      }
      row[name] = median(taken.slice(WARM_UP));
    }
    times.set([test.method, test.label].filter(Boolean).join(', '), row);
  }
  for (const args of COMMANDS) {
    const run = async () => {
      const { code, stderr, stdout } = await runCommand([...args, ...world.product.args]);
      if (code !== 0) throw new Error(stderr + stdout);
    };
    times.set(`hintgate ${args.slice(0, args[0] === 'ask' ? 1 : 2).join(' ')}`, {
      command: median([await timed(run), await timed(run), await timed(run)]),
    });
  }
  return times;
}

/** Every method through every interface, in both modes, at a usual size and at ten times that. */
export default async function () {
  const missing = Object.keys(methodTable).filter(
    (name) => !CASES.some(({ method }) => method === name),
  );
  if (missing.length > 0) throw new Error(`No case for ${missing.join(', ')}.`);
  console.log(`The usual size: ${JSON.stringify(sizesAt(1))}. Milliseconds, usual / ten times.`);
  for (const mode of ['embedded', 'team'] as const) {
    const sized = [];
    for (const factor of [1, 10]) {
      calls = 0;
      sized.push(await measure(await startWorld(mode, factor)));
      await cleanUp();
    }
    const [usual, tenfold] = sized;
    const cell = (ms: number) => ms.toFixed(ms < 10 ? 2 : 0);
    console.log(`\n${mode}`);
    for (const [name, row] of usual!) {
      const cells = Object.entries(row).map(([door, ms]) =>
        `${door} ${cell(ms)} / ${cell(tenfold!.get(name)![door]!)}`.padEnd(24),
      );
      console.log(`  ${name.padEnd(36)}${cells.join('')}`);
    }
  }
}
