import { setTimeout as sleep } from 'node:timers/promises';
import { applicationsIn } from '../eval/field/applications';
import { mockHttp } from '../support/mock-http';
import { launch, runCommand } from '../support/process';
import { rpcClient } from '../support/rpc';
import { scratchFolder } from '../support/scratch';
import { copyOfChinook, TASK } from './chinook';
import { median } from './load';
import { memoryOf } from './memory';

const ASKS = 3;
/** Long enough for spare readers to end, and for the last one to rest. */
const REST_MS = 5000;

async function timed<T>(work: () => Promise<T>) {
  const started = performance.now();
  const result = await work();
  return { ms: Math.round(performance.now() - started), result };
}

/** A new gateway with a new store, and one question as soon as it says that it is ready. */
async function firstRequest(path: string, question: string, format: string) {
  const running = launch(['serve', '--port', '0', path]);
  const ready = await timed(() => running.logged(({ msg }) => msg.startsWith('Ready')));
  const client = rpcClient(() => ready.result.url);
  const { ms, result } = await timed(() => client.call('mcp.context', { question, format }));
  if (result.hints.schema.status !== 'ok') throw new Error(JSON.stringify(result.hints));
  return { running, readyMs: ready.ms, firstMs: ms };
}

async function askMs(path: string, question: string) {
  const cwd = scratchFolder();
  const times = [];
  for (let run = 0; run < ASKS; run++) {
    const { ms, result } = await timed(() => runCommand(['ask', question, path], { cwd }));
    if (result.code !== 0) throw new Error(result.stderr);
    times.push(ms);
  }
  return median(times);
}

/** How soon a gateway is of use, and what it holds while idle. All settings are the defaults. */
export default async function (dataFolder: string) {
  const databases = [
    { name: 'chinook', path: copyOfChinook(dataFolder), question: TASK.question },
    ...applicationsIn(dataFolder).map(({ questions, ...application }) => ({
      ...application,
      question: questions[0]!.question,
    })),
  ];
  // The first use of `fetch` loads it, which is no part of the gateway's time.
  await fetch((await mockHttp((_request, response) => response.end())).url);

  const idle = new Map<string, number>();
  console.log('Milliseconds');
  for (const { name, path, question } of databases) {
    const json = await firstRequest(path, question, 'json');
    await json.running.stop();
    const text = await firstRequest(path, question, 'text');
    idle.set(name, text.running.pid);
    console.log(
      `  ${name}: ${text.readyMs} to "Ready"; the first request ${text.firstMs} in text, ${json.firstMs} in JSON;`,
      `ask ${await askMs(path, question)}`,
    );
  }
  await sleep(REST_MS);
  console.log('Idle memory with children, after one question');
  for (const [name, pid] of idle) console.log(`  ${name}: ${memoryOf(pid).now} MB`);
}
