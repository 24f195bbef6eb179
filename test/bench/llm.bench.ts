import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { words } from '../chains/kit';
import { ANSWER, EVENT_STREAM, PROVIDER_KEY } from '../llm/mock-provider';
import { eventText, REPLIES } from '../llm/mock-replies';
import { mockHttp } from '../support/mock-http';
import { startProduct } from '../support/product';
import { eventually, freePort, onCleanUp, scratchFolder } from '../support/scratch';
import { median } from './load';
import { memoryOf } from './memory';

const KEY = 'sk-bench-0123456789abcdef';
const [AGENTS, TURNS, ROUNDS, STREAMS] = [16, 10, 3, 500];
const { events } = REPLIES.openai({ id: '1', model: 'small', text: ANSWER });
const REPLY = events.map(eventText).join('');

let conversations = 0;

/** Gives the next request of one agent, whose conversation passes 200 messages halfway through its turns. */
function agent(length = 200 - TURNS) {
  const id = (conversations += 1);
  const said = (at: number) =>
    JSON.stringify({ role: at % 2 ? 'assistant' : 'user', content: `${id} ${at} ${words(50)}` });
  let messages = Array.from({ length: length - 1 }, (_, at) => said(at)).join();
  return () => {
    const body = `{"model":"small","stream":true,"messages":[${messages}]}`;
    messages += `,${JSON.stringify({ role: 'assistant', content: ANSWER })},${said((length += 2))}`;
    return body;
  };
}

async function open(url: string, body: string): Promise<IncomingMessage> {
  const headers = { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' };
  const sent = request(`${url}/chat/completions`, { method: 'POST', headers }).end(body);
  const [response] = await once(sent, 'response');
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}.`);
  return response;
}

/** Milliseconds until the first byte of the reply's body. */
async function call(url: string, body: string) {
  const start = performance.now();
  let [first, text] = [0, ''];
  for await (const chunk of await open(url, body)) {
    first ||= performance.now() - start;
    text += chunk;
  }
  if (!text.includes('[DONE]')) throw new Error(`${url} sent ${text}`);
  return first;
}

function cpuMs(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]!
    .split(' ')
    .slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

async function startLiteLlm(program: string, api_base: string) {
  const [port, folder] = [await freePort(), scratchFolder()];
  const litellm_params = { model: 'openai/small', api_base, api_key: PROVIDER_KEY };
  const config = {
    model_list: [{ model_name: 'small', litellm_params }],
    general_settings: { master_key: KEY },
  };
  writeFileSync(join(folder, 'config.yaml'), JSON.stringify(config));
  const child = spawn(
    program,
    ['--config', 'config.yaml', '--host', '127.0.0.1', '--port', String(port)],
    {
      cwd: folder,
      // These keep it from fetching its tables from the internet.
      env: {
        PATH: process.env.PATH,
        LITELLM_LOCAL_MODEL_COST_MAP: 'True',
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: 'True',
        LITELLM_LOG: 'ERROR',
      },
      stdio: 'ignore',
    },
  );
  onCleanUp(() => child.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/health/liveliness`), 180_000);
  return { url, pid: child.pid! };
}

async function measure({ url, pid }: { url: string; pid: number }) {
  const agents = Array.from({ length: AGENTS }, () => agent());
  const firsts = [];
  for (const next of agents) firsts.push(await call(url, next()));
  const turns = [];
  for (const next of agents) turns.push(await call(url, next()), await call(url, next()));
  const [start, cpu] = [performance.now(), cpuMs(pid)];
  await Promise.all(
    agents.map(async (next) => {
      for (let turn = 0; turn < TURNS; turn++) await call(url, next());
    }),
  );
  return {
    'first byte of a first call, ms': median(firsts),
    'first byte of a later call, ms': median(turns),
    'calls a second': (AGENTS * TURNS * 1000) / (performance.now() - start),
    'CPU ms a call': (cpuMs(pid) - cpu) / (AGENTS * TURNS),
  };
}

async function holdStreams({ url, pid }: { url: string; pid: number }, held: ServerResponse[]) {
  const delta = (content: string) => eventText({ choices: [{ index: 0, delta: { content } }] });
  const readers = [];
  console.log(`before ${STREAMS} streams: ${memoryOf(pid).now} MB`);
  for (let at = 0; at < STREAMS; at++) readers.push((await open(url, agent(20)())).resume());

  const stalled = await open(url, agent(2)());
  const flooded = held.pop()!;
  const bulk = delta(words(2000));
  let taken = 0;
  const flood = () => {
    do taken += bulk.length;
    while (flooded.write(bulk));
  };
  flooded.on('drain', flood);
  flood();
  for (let second = 0; second <= 30; second++) {
    for (let tick = 0; tick < 10; tick++) {
      for (const response of held) response.write(delta('word '));
      await sleep(100);
    }
    if (second % 10 === 0)
      console.log(
        `  after ${(second + 1) * 10} events each: ${memoryOf(pid).now} MB; ${(taken / 2 ** 20).toFixed(1)} MB taken for a client that reads nothing`,
      );
  }
  for (const response of held) response.end(REPLY);
  await Promise.all(readers.map((reader) => finished(reader)));
  stalled.destroy();
  console.log(`all ${STREAMS} ended while that client was stalled`);
}

/** The model door and, where LITELLM names its program, LiteLLM's proxy, on one mock that answers at once. */
export default async function () {
  let held: ServerResponse[] | undefined;
  const mock = await mockHttp((incoming, response) => {
    incoming.resume().on('end', () => {
      response.writeHead(200, EVENT_STREAM);
      if (!held) return void response.end(REPLY);
      response.write(eventText(events[0]));
      held.push(response);
    });
  });
  const providers = {
    mock: { format: 'openai', url: mock.url, key: PROVIDER_KEY, max_tokens: 100_000 },
  };
  const product = await startProduct({
    config: { providers, keys: [{ name: 'bench', key: KEY, providers: ['mock'] }] },
  });
  const hintgate = { url: `${product.url}/llm/mock`, pid: product.first.pid };
  const { LITELLM } = process.env;
  const servers = Object.entries({
    'the mock alone': { url: mock.url, pid: process.pid },
    hintgate,
    ...(LITELLM && { litellm: await startLiteLlm(LITELLM, mock.url) }),
  });
  const rounds: Record<string, number>[][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const results = [];
    for (const [, server] of servers) results.push(await measure(server));
    if (round > 0) rounds.push(results);
  }
  for (const [at, [name]] of servers.entries()) {
    console.log(name);
    for (const figure of Object.keys(rounds[0]![at]!))
      console.log(`  ${figure}: ${median(rounds.map((round) => round[at]![figure]!)).toFixed(1)}`);
  }
  // PARTS=calls leaves out the open streams, which take half a minute.
  if (process.env.PARTS !== 'calls') await holdStreams(hintgate, (held = []));
}
