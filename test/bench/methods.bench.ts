import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { HintgateClient } from '@hintgate/client/client';
import { methodTable } from '@hintgate/protocol';
import { launch, runCommand } from '../support/process';
import type { Mode } from '../support/product';
import { cleanUp } from '../support/scratch';
import { FILE_CASES, startFileWorld } from './file-world';
import { APIS } from './instant-providers';
import { KNOWLEDGE_CASES, knowledgeCommands } from './knowledge-cases';
import { median, rpcBody, toolBody } from './load';
import { CASES, COMMANDS, type Case } from './method-cases';
import { conversation, MODEL_CASES } from './model-cases';
import { mcpResult } from './peers';
import { KEY, sizesAt, startWorld, type World } from './world';

const ROUNDS = 40;
/** A slow case gets fewer rounds, so that it takes about this long through each door. */
const CELL_MS = 400;
const POLL_MS = 10;
let calls = 0;

type Door = (test: Case, params: object) => Promise<unknown>;
/** Milliseconds by case, and then by door. */
type Times = Map<string, Record<string, number>>;

async function doorsOf({ product }: World): Promise<Record<string, Door>> {
  const client = new HintgateClient({ url: product.url, key: KEY });
  const stdio = launch(['stdio', ...product.args]);
  const lines = createInterface(stdio.child.stdout)[Symbol.asyncIterator]();
  const overStdio = async (body: unknown) => {
    stdio.child.stdin.write(`${JSON.stringify(body)}\n`);
    const { value } = await lines.next();
    const { result, error } = JSON.parse(value);
    if (error || result.isError) throw new Error(value);
    return result;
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

/** The median of `round`'s times, of which the first quarter, and at least one, only warm up. */
async function medianOf(round: () => Promise<number>) {
  const taken = [await round()];
  const end = performance.now() + CELL_MS;
  do taken.push(await round());
  while (taken.length < ROUNDS && performance.now() < end);
  return median(taken.slice(Math.ceil(taken.length / 4)));
}

async function timeCases(cases: Case[], world: World): Promise<Times> {
  const times: Times = new Map();
  const doors = Object.entries(await doorsOf(world));
  for (const test of cases) {
    await test.before?.(world);
    const row: Record<string, number> = {};
    for (const [name, door] of doors.slice(0, test.until ? 1 : test.tool ? undefined : 2)) {
      row[name] = await medianOf(async () => {
        const at = calls++;
        const params = await test.params(at, world);
        const awaited = test.until?.(at);
        return timed(async () => {
          let reply = await door(test, params);
          while (awaited && !JSON.stringify(reply).includes(awaited))
            reply = await sleep(POLL_MS).then(() => door(test, params));
        });
      });
    }
    times.set([test.method, test.label].filter(Boolean).join(', '), row);
  }
  return times;
}

async function timeModelDoor(world: World): Promise<Times> {
  const times: Times = new Map();
  for (const label of Object.keys(MODEL_CASES)) {
    const row: Record<string, number> = {};
    for (const api of APIS) {
      const turn = conversation(world, api, label);
      row[api] = await medianOf(() => timed(turn));
    }
    times.set(`a streamed turn, ${label}`, row);
  }
  return times;
}

async function timeCommands(world: World): Promise<Times> {
  const times: Times = new Map();
  await KNOWLEDGE_CASES[0]!.before!(world);
  for (const args of [...COMMANDS, ...knowledgeCommands(world)]) {
    const command = await timed(async () => {
      const { code, stderr, stdout } = await runCommand([...args, ...world.product.args]);
      if (code !== 0) throw new Error(stderr + stdout);
    });
    const words = ['ask', 'eval'].includes(args[0]!) ? 1 : 2;
    times.set(`hintgate ${args.slice(0, words).join(' ')}`, { command });
  }
  return times;
}

/** In this order, so that those before `knowledge` run with next to none. */
const PARTS: Record<string, { start: typeof startWorld; time: (world: World) => Promise<Times> }> =
  {
    methods: { start: startWorld, time: (world) => timeCases(CASES, world) },
    models: { start: startWorld, time: timeModelDoor },
    knowledge: { start: startWorld, time: (world) => timeCases(KNOWLEDGE_CASES, world) },
    commands: { start: startWorld, time: timeCommands },
    files: { start: startFileWorld, time: (world) => timeCases(FILE_CASES, world) },
  };

const chosen = <Name extends string>(variable: string, names: Name[]) =>
  names.filter((name) => process.env[variable]?.includes(name) ?? true);

/** Parts share a world where they can, since a large one takes many seconds to fill. */
async function measure(parts: string[], mode: Mode, factor: number) {
  const measured: Times[] = [];
  let current: { start: unknown; world: World } | undefined;
  calls = 0;
  for (const { start, time } of parts.map((name) => PARTS[name]!)) {
    if (current?.start !== start) {
      await cleanUp();
      current = { start, world: await start(mode, factor) };
    }
    measured.push(await time(current.world));
  }
  await cleanUp();
  return measured;
}

function print(usual: Times, tenfold: Times) {
  const cell = (ms: number) => ms.toFixed(ms < 10 ? 2 : 0);
  for (const [name, row] of usual) {
    const cells = Object.entries(row).map(([door, ms]) =>
      `${door} ${cell(ms)} / ${cell(tenfold.get(name)![door]!)}`.padEnd(24),
    );
    console.log(`  ${name.padEnd(44)}${cells.join(' ').trimEnd()}`);
  }
}

/**
 * Every feature through every door, in both modes, at a usual size and at ten times that.
 * PARTS=files,models and MODES=embedded run only those.
 */
export default async function () {
  const missing = Object.keys(methodTable).filter(
    (name) => !CASES.some(({ method }) => method === name),
  );
  if (missing.length > 0) throw new Error(`No case for ${missing.join(', ')}.`);
  console.log(`The usual size: ${JSON.stringify(sizesAt(1))}. Milliseconds, usual / ten times.`);
  const parts = chosen('PARTS', Object.keys(PARTS));
  for (const mode of chosen<Mode>('MODES', ['embedded', 'team'])) {
    const [usual, tenfold] = [await measure(parts, mode, 1), await measure(parts, mode, 10)];
    parts.forEach((name, at) => {
      console.log(`\n${name}, ${mode}`);
      print(usual[at]!, tenfold[at]!);
    });
  }
}
