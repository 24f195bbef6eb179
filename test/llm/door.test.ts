import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest, type ClientRequest } from 'node:http';
import { assistant, system, user, words } from '../chains/kit';
import { startProduct, type Product } from '../support/product';
import { eventually, freePort } from '../support/scratch';
import { LOOPS } from './clients';
import {
  ANSWER,
  EVENT_STREAM,
  LOOP_ROLES,
  mockProvider,
  PROVIDER_KEY,
  type Api,
  type MockProvider,
} from './mock-provider';
import { eventText } from './mock-replies';

const KEY = 'agent-key-0123456789';
const PATHS = {
  openai: 'gpt/chat/completions',
  'openai-responses': 'gpt/responses',
  anthropic: 'claude/v1/messages',
};
const APIS = Object.keys(PATHS) as Api[];

let mock: MockProvider;
let product: Product;
let config: any;
let scope_id: string;

beforeAll(async () => {
  mock = await mockProvider();
  const { gpt } = mock.providers;
  config = {
    sources: { demo: { type: 'demo' } },
    providers: {
      ...mock.providers,
      misKeyed: { ...gpt, key: 'sk-wrong-0123456789abcdef' },
      down: { ...gpt, url: `http://127.0.0.1:${await freePort()}` },
      patient: { ...gpt, timeout_ms: 2000 },
      hasty: { ...gpt, timeout_ms: 500 },
    },
    keys: [
      { name: 'agent', key: KEY, providers: ['*'], admin: true },
      { name: 'member', key: 'member', providers: ['*'] },
      { name: 'old', key: 'old', admin: true },
      { name: 'narrow', key: 'narrow', providers: ['gpt'], scopes: ['own'] },
      { name: 'reader', key: 'reader', providers: ['gpt'], readonly: true },
      { name: 'other', key: 'other', providers: ['gpt'], tenant: 'other' },
      { name: 'limited', key: 'limited', providers: ['gpt'], rate_limit: '1/day' },
    ],
  };
  product = await startProduct({ config, key: KEY, env: { HINTGATE_LOG_LEVEL: 'debug' } });
});

beforeEach(() => void (scope_id = randomUUID()));

function send(path: string, body?: unknown, headers: object = {}, signal?: AbortSignal) {
  return fetch(`${product.url}/llm/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${KEY}`,
      'anthropic-version': '2023-06-01',
      'x-scope-id': scope_id,
      ...headers,
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
    signal,
  });
}

const bodyOf = (api: Api, messages: unknown[], fields: object = {}) => ({
  model: api,
  [api === 'openai-responses' ? 'input' : 'messages']: messages,
  [api === 'openai-responses' ? 'max_output_tokens' : 'max_tokens']: 100,
  ...fields,
});

async function ask(api: Api, messages: unknown[], headers: object = {}, fields: object = {}) {
  const response = await send(PATHS[api], bodyOf(api, messages, fields), headers);
  const text = await response.text();
  return { status: response.status, text, chain: response.headers.get('x-chain-id')! };
}

const objects = async (chain_id: string): Promise<any[]> =>
  (await product.call('chain.get', { chain_id, scope_id })).objects;
const roles = async (chain_id: string) => (await objects(chain_id)).map(({ role }) => role);
const sentMessages = (): any[] => mock.last().body.messages ?? mock.last().body.input;
const [HI, REPLY] = [user('Hi'), assistant(ANSWER)];

/** A call whose client reads nothing. It takes seconds to be cut off, so other tests run meanwhile. */
let stalled: { closed: Promise<unknown>; request: ClientRequest };

beforeAll(async () => {
  const closed = new Promise((resolve) =>
    mock.next((response) => {
      const comment = `: ${'x'.repeat(60_000)}\n\n`;
      const flood = () => {
        while (response.write(comment));
      };
      response.writeHead(200, EVENT_STREAM).on('drain', flood).on('close', resolve);
      flood();
    }),
  );
  const request = httpRequest(`${product.url}/llm/patient/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${KEY}`, 'x-scope-id': 'stalled' },
  });
  await once(request.end(JSON.stringify(bodyOf('openai', [HI]))), 'response');
  stalled = { closed, request };
});

test('a client that reads nothing holds back only its own stream', async () => {
  expect((await ask('openai', [user('Meanwhile')], {}, { stream: true })).text).toContain('[DONE]');
});

test.each(Object.entries(LOOPS))(
  '%s runs a streamed tool loop in one chain',
  async (_name, loop) => {
    expect(await loop(`${product.url}/llm`, KEY, { 'X-Scope-Id': scope_id })).toBe(ANSWER);
    const { chains } = await product.call('chain.list', { scope_id });
    expect(chains).toHaveLength(1);
    const [{ chain_id }] = chains;
    expect((await product.call('chain.tree', { chain_id, scope_id })).branches).toHaveLength(1);
    expect(await roles(chain_id)).toEqual(LOOP_ROLES);
    expect((await objects(chain_id))[1]).toMatchObject({
      status: 'sampled',
      tool_calls: [{ name: 'weather' }],
    });
    expect(JSON.stringify(mock.last().headers)).not.toContain(KEY);
  },
);

test.each(Object.entries(LOOPS))(
  '%s gets context, and each call begins as the one before',
  async (_name, loop) => {
    await loop(`${product.url}/llm`, KEY, { 'X-Scope-Id': scope_id, 'X-Context-Hint': 'schema' });
    const [first, second, third] = mock.received
      .slice(-3)
      .map(({ body }) => body.messages ?? body.input);
    expect(JSON.stringify(first)).toContain('Context from the gateway');
    expect(second.slice(0, first.length)).toEqual(first);
    expect(third.slice(0, second.length)).toEqual(second);
    expect(/signed-|sealed-/.test(JSON.stringify(second))).toBe(!mock.last().url.includes('chat'));
  },
);

describe.each(APIS)('%s', (api) => {
  test.each([true, false])(
    'passes bytes both ways, and stores the reply (stream: %s)',
    async (stream) => {
      const text = JSON.stringify(bodyOf(api, [HI], { stream, novel: 1 }), null, 3).replace(
        '"novel": 1',
        '"novel": 12345678901234567890',
      );
      const response = await send(PATHS[api], text, {
        'x-max-tokens': '9000',
        'x-chain-id': Buffer.from('谈话').toString('latin1'),
      });
      expect(await response.text()).toBe(mock.last().sent);
      expect(mock.last().text).toBe(text);
      expect(response.headers.get('x-ratelimit-remaining-tokens')).toBe('99');
      expect(response.headers.get('set-cookie')).toBeNull();
      expect(Buffer.from(response.headers.get('x-chain-id')!, 'latin1').toString()).toBe('谈话');
      const [, reply] = await objects('谈话');
      expect(JSON.stringify(reply)).toContain(ANSWER);
      expect(reply.reasoning?.length).toBe(api === 'openai' ? undefined : 1);
    },
  );

  test('has stored the reply when its last event arrives, a byte at a time', async () => {
    mock.next(async (response, { events }) => {
      response.writeHead(200, EVENT_STREAM);
      for (const byte of Buffer.from(events.map(eventText).join('')))
        await new Promise((resolve) => response.write(Buffer.of(byte), resolve));
    });
    const response = await send(PATHS[api], bodyOf(api, [HI], { stream: true }));
    let text = '';
    for await (const chunk of response.body as any) {
      text += Buffer.from(chunk).toString();
      if (/data: (\[DONE\]|.*(message_stop|response\.completed).*)\n\n$/.test(text)) break;
    }
    expect(JSON.stringify(await objects(response.headers.get('x-chain-id')!))).toContain(ANSWER);
  });

  /** A lock that is set while the model works keeps the reply out of the chain. */
  function askRefused(stream: boolean) {
    const chain = { chain_id: 'refusing', scope_id };
    mock.next(async (response, { body, events }) => {
      await eventually(async () => expect(await roles(chain.chain_id)).toEqual(['user']));
      await product.call('chain.append', { ...chain, messages: [user('Stay')], status: 'locked' });
      if (stream) response.writeHead(200, EVENT_STREAM).end(events.map(eventText).join(''));
      else response.end(JSON.stringify(body));
    });
    const headers = { authorization: 'Bearer member', 'x-chain-id': chain.chain_id };
    return send(PATHS[api], bodyOf(api, [HI], { stream }), headers);
  }

  test('cuts a stream that the store refuses before its last event', async () => {
    const response = await askRefused(true);
    let text = '';
    const read = async () => {
      for await (const chunk of response.body as any) text += Buffer.from(chunk).toString();
    };
    await expect(read()).rejects.toThrow('terminated');
    expect(text).not.toMatch(/\[DONE\]|message_stop|response\.completed/);
  });

  test('gives an error for a whole reply that the store refuses', async () => {
    const response = await askRefused(false);
    expect([response.status, response.headers.get('x-should-retry')]).toEqual([503, 'false']);
    expect(await response.text()).toContain('could not be stored');
  });

  test('stores no broken stream, and a retry adds nothing twice', async () => {
    const failure = eventText({ type: 'error', error: { message: 'Overloaded' } });
    for (const ending of ['cut', '', failure]) {
      mock.next((response, { events }) => {
        const text = events.slice(0, -3).map(eventText).join('');
        response.writeHead(200, EVENT_STREAM);
        if (ending === 'cut') response.write(text, () => response.destroy());
        else response.end(text + ending);
      });
      const asked = await ask(api, [HI], {}, { stream: true }).catch(() => 'cut');
      expect(asked === 'cut').toBe(ending === 'cut');
    }
    expect((await product.call('chain.list', { scope_id })).chains).toMatchObject([{ length: 1 }]);
    const { chain } = await ask(api, [HI]);
    expect((await ask(api, [HI])).chain).toBe(chain);
    expect(await roles(chain)).toEqual(['user', 'assistant']);
    expect((await product.call('chain.tree', { chain_id: chain, scope_id })).branches).toHaveLength(
      1,
    );
  });

  test('fits the window with the tools and the reply, and keeps every other field', async () => {
    const talk = Array.from({ length: 30 }, (_, at) => [
      user(`question ${at}`),
      assistant(words(200)),
    ]).flat();
    const tools = [{ name: 'big', description: words(1000) }];
    const prompt = {
      openai: {},
      'openai-responses': { instructions: 'Be brief.' },
      anthropic: { system: 'Be brief.' },
    }[api];
    const text = JSON.stringify(bodyOf(api, [...talk, HI], { tools, seed: 1, ...prompt })).replace(
      '"seed":1',
      '"seed":12345678901234567890',
    );
    const response = await send(PATHS[api], text, { 'x-max-tokens': '3000' });
    expect(response.status).toBe(200);
    expect(mock.last().body).toMatchObject({ tools, ...prompt });
    expect(mock.last().text).toContain('"seed":12345678901234567890');
    expect(JSON.stringify(sentMessages()).split(' ').length).toBeLessThan(1900);
    expect(JSON.stringify(sentMessages())).toMatch(/question 0.*"Hi"/);
    expect(JSON.stringify(sentMessages())).not.toContain('Be brief');
    expect((await send(PATHS[api], text, { 'x-max-tokens': '1050' })).status).toBe(400);
  });

  test('adds context, and repeats it on later turns so that the cache holds', async () => {
    const headers = { 'x-context-hint': 'schema' };
    const first = [user('Which customers ordered most?')];
    await ask(api, first);
    await ask(api, first, headers);
    const before = sentMessages();
    expect(JSON.stringify(before)).toMatch(/Context from the gateway.*ordered most/);
    await ask(api, [...first, REPLY, user('And which products?')], headers);
    expect(sentMessages().slice(0, before.length)).toEqual(before);
    expect(mock.last().text.split('Context from the gateway')).toHaveLength(3);
  });
});

test("Anthropic's four breakpoints hold in a window, with those of the tools", async () => {
  const cache_control = { type: 'ephemeral' };
  const marked = (text: string) => [{ type: 'text', text, cache_control }];
  const fields = { tools: [{ name: 'a', cache_control }], system: marked('Rules') };
  const held: unknown[] = [];
  for (const text of ['a', 'b', 'c', 'd', 'e']) {
    const { status } = await ask(
      'anthropic',
      [...held, user(marked(text))],
      { 'x-context-hint': 'schema' },
      fields,
    );
    expect(status).toBe(200);
    expect(sentMessages().at(-1).content.at(-1)).toEqual(marked(text)[0]);
    held.push(user(text), REPLY);
  }
});

test('another model starts from its own view of a chain, which stays as it was', async () => {
  const { chain: first } = await ask('openai-responses', [user('Plan a trip')]);
  const messages = [user('For the planner', { audience: 'openai-responses' })];
  await product.call('chain.append', { chain_id: first, scope_id, messages });
  const headers = { 'x-inherit-from': first };
  const { chain, status } = await ask('anthropic', [user('Book it')], headers);
  expect(status).toBe(200);
  expect((await ask('anthropic', [user('Book it'), REPLY, user('Thanks')], headers)).chain).toBe(
    chain,
  );
  expect(mock.last().text).toMatch(/Plan a trip.*snows.*Book it.*snows.*Thanks/);
  expect(mock.last().text).not.toMatch(/planner|sealed/);
  expect(await objects(first)).toHaveLength(3);
  expect((await ask('anthropic', [], headers)).status).toBe(200);
  expect((await ask('anthropic', [HI], { ...headers, 'x-chain-id': first })).status).toBe(400);
  expect((await ask('openai', [HI], { ...headers, authorization: 'Bearer other' })).status).toBe(
    404,
  );
});

test('two models that are handed one chain each get their own view', async () => {
  const messages = ['first', 'second'].map((audience) => user(`For the ${audience}`, { audience }));
  await product.call('chain.append', { chain_id: 'plan', scope_id, create: true, messages });
  mock.next((response) => response.writeHead(503).end());
  for (const model of ['first', 'second']) {
    await ask('openai', [HI], { 'x-inherit-from': 'plan' }, { model });
    expect(sentMessages()).toEqual([user(`For the ${model}`), HI]);
  }
});

test.each([{}, { 'x-chain-id': 'dated' }, { 'x-context-hint': 'schema' }])(
  'a system prompt that tells the time stores nothing twice, with %j',
  async (headers) => {
    const held = [HI];
    const chains = new Set<string>();
    const prompts = ['Monday, 4 January 2027, 9:00', 'Tuesday, 5 January 2027, 17:30:05'].flatMap(
      (now) => [system(`It is ${now}.`), system(`It is ${now} PM.`)],
    );
    for (const prompt of prompts) {
      chains.add((await ask('openai', [prompt, ...held], headers)).chain);
      expect(sentMessages()[0]).toEqual(prompt);
      held.push(REPLY, user('And now?'));
    }
    const [chain_id] = [...chains] as [string];
    expect(chains.size).toBe(1);
    expect((await objects(chain_id))[0]).toMatchObject(prompts.at(-1)!);
    const branches = async () =>
      (await product.call('chain.tree', { chain_id, scope_id })).branches;
    expect(await branches()).toHaveLength(1);
    await ask('openai', [system('Be brief.'), ...held], headers);
    expect(await branches()).toHaveLength(2);
  },
);

test('a prompt that was edited or locked here does not take on new dates', async () => {
  const headers = { 'x-chain-id': 'ruled', authorization: 'Bearer narrow', 'x-scope-id': 'own' };
  const chain = { chain_id: 'ruled', scope_id: 'own' };
  const at = (time: string) => ask('openai', [system(`It is ${time}`), HI, REPLY, HI], headers);
  await at('9:00');
  const [{ id }] = (await product.call('chain.get', chain)).objects;
  await product.call('chain.update', { ...chain, id, content: 'Edited' });
  await at('9:05');
  expect(sentMessages()[0]).toEqual(system('Edited'));
  await product.call('chain.update', { ...chain, id, status: 'locked' });
  const before = mock.received.length;
  expect((await at('9:10')).status).toBe(403);
  expect(mock.received).toHaveLength(before);
});

test('a reply whose chain was replaced meanwhile reaches its client, and spares the new chain', async () => {
  const chain = { chain_id: 'reused', scope_id };
  mock.next(async (response, { body }) => {
    await eventually(async () => expect(await roles('reused')).toEqual(['user']));
    await product.call('chain.delete', chain);
    await product.call('chain.append', { ...chain, create: true, messages: [user('New')] });
    response.end(JSON.stringify(body));
  });
  expect((await ask('openai', [HI], { 'x-chain-id': 'reused' })).text).toContain(ANSWER);
  expect(await objects('reused')).toMatchObject([user('New')]);
});

test('a refused call leaves no chain behind', async () => {
  for (const hint of ['no_such_hint', 'a+'.repeat(3000)])
    expect((await ask('openai', [HI], { 'x-context-hint': hint })).status).toBe(400);
  expect((await product.call('chain.list', { scope_id })).chains).toEqual([]);
});

test('conversations that begin alike get chains of their own', async () => {
  const { chain } = await ask('openai', [HI]);
  expect((await ask('openai', [HI, REPLY, user('I am Ann')])).chain).toBe(chain);
  const others = [
    await ask('openai', [HI, REPLY, user('I am Bob')]),
    await ask('openai', [HI]),
    await ask('openai', [HI], { authorization: 'Bearer other' }),
    await ask('openai', [HI], { 'x-scope-id': 'elsewhere' }),
  ];
  expect(new Set([chain, ...others.map((each) => each.chain)]).size).toBe(5);
  expect(JSON.stringify(await objects(others[0]!.chain))).not.toContain('Ann');
  const later = [HI, REPLY, user('I am Ann'), REPLY, user('Bye')];
  expect((await ask('openai', [{ role: 'system', content: 'It is noon' }, ...later])).chain).toBe(
    chain,
  );
});

test('what was erased from the chain does not reach the provider again', async () => {
  const { chain } = await ask('openai', [user('My secret')]);
  await product.call('chain.erase', {
    chain_id: chain,
    scope_id,
    id: (await objects(chain))[0].id,
  });
  await ask('openai', [user('My secret'), REPLY, HI]);
  expect(mock.last().text + JSON.stringify(await objects(chain))).not.toContain('secret');
  for (const prompt of ['Be brief.', 'Be kind.']) {
    const asked = await ask('openai', [system(prompt), user('My secret'), REPLY, HI, REPLY, HI]);
    expect(mock.last().text + JSON.stringify(await objects(asked.chain))).not.toContain('secret');
  }
});

test.each([true, false])(
  'a client that hangs up cancels the call (after the headers: %s)',
  async (hasBegun) => {
    const hangUp = new AbortController();
    const closed = new Promise((resolve) =>
      mock.next((response, { events }) => {
        response.on('close', resolve);
        if (hasBegun) response.writeHead(200, EVENT_STREAM).write(eventText(events[0]));
        else hangUp.abort();
      }),
    );
    await send(PATHS.openai, bodyOf('openai', [HI]), { 'x-chain-id': 'left' }, hangUp.signal).catch(
      () => {},
    );
    hangUp.abort();
    await closed;
    await eventually(async () => expect(await roles('left')).toEqual(['user']));
  },
);

test("a provider's errors pass once, with its key taken out, and no redirect is followed", async () => {
  const before = mock.received.length;
  mock.next((response) =>
    response.writeHead(429, { 'retry-after': '7', 'x-request-id': PROVIDER_KEY }).end('Slow down'),
  );
  const limited = await send(PATHS.openai, bodyOf('openai', [HI]));
  expect([limited.status, limited.headers.get('retry-after'), await limited.text()]).toEqual([
    429,
    '7',
    'Slow down',
  ]);
  expect(limited.headers.get('x-request-id')).toMatch(/^\*+$/);
  mock.next((response) => response.writeHead(307, { location: `${mock.url}/v1/elsewhere` }).end());
  expect((await ask('openai', [HI])).status).toBe(502);
  const refused = await send('misKeyed/chat/completions', bodyOf('openai', [HI]));
  expect([refused.status, (await refused.json()).error.message]).toEqual([
    401,
    `Incorrect key: ${'*'.repeat(25)}`,
  ]);
  mock.next(() => {});
  expect((await send('hasty/chat/completions', bodyOf('openai', [HI]))).status).toBe(504);
  await eventually(() => expect(mock.received.length - before).toBe(4));
});

test.each([
  ['wrong', PATHS.openai, {}, 401, 'invalid_key'],
  ['old', PATHS.openai, {}, 403, 'provider_not_granted'],
  ['narrow', 'down/chat/completions', {}, 403, 'provider_not_granted'],
  ['narrow', PATHS.openai, {}, 403, 'scope_not_granted'],
  ['reader', PATHS.openai, {}, 403, 'not_permitted'],
  [KEY, 'constructor/chat/completions', {}, 404, 'provider_not_found'],
  [KEY, 'gpt/files', {}, 404, 'path_not_served'],
  [KEY, 'gpt/responses', { previous_response_id: 'resp_1' }, 400, 'unsupported_parameter'],
  [KEY, PATHS.openai, { messages: [{ role: 'robot' }] }, 400, 'invalid_message'],
  [KEY, 'down/chat/completions', {}, 502, 'provider_unreachable'],
])('the key %s on %s with %j gets %i %s', async (key, path, fields, status, code) => {
  const before = mock.received.length;
  const response = await send(path, bodyOf('openai', [HI], fields), {
    authorization: `Bearer ${key}`,
  });
  expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
  expect(mock.received).toHaveLength(before);
});

test("our errors take Anthropic's shape on its paths, and rate limits apply", async () => {
  const { text } = await ask('anthropic', [HI], { authorization: 'Bearer wrong' });
  expect(JSON.parse(text)).toMatchObject({
    type: 'error',
    error: { type: 'authentication_error' },
  });
  await send('gpt/models', undefined, { authorization: 'Bearer limited' });
  const limited = await send('gpt/models', undefined, { authorization: 'Bearer limited' });
  expect([limited.status, limited.headers.has('retry-after')]).toEqual([429, true]);
});

test('serves model lists and token counts, and no path that only looks like them', async () => {
  expect(await (await send('claude/v1/models?limit=1&key=x')).json()).toEqual({
    data: [{ id: 'small' }],
  });
  expect(mock.last().url).toBe('/v1/models?limit=1');
  expect(
    await (await send('claude/v1/messages/count_tokens', bodyOf('anthropic', [HI]))).json(),
  ).toEqual({ input_tokens: 100 });
  expect((await send('gpt/models/gpt-4.1')).status).toBe(200);
  for (const path of ['models/..', 'models/../files', 'models/a%2F..%2Ffiles', '/models']) {
    const asked = httpRequest(product.url, {
      path: `/llm/gpt/${path}`,
      headers: { authorization: `Bearer ${KEY}` },
    }).end();
    const [response] = await once(asked, 'response');
    expect(response.resume().statusCode).toBe(404);
  }
  expect((await product.call('chain.list', { scope_id })).chains).toEqual([]);
});

test.each(APIS)("the audit log and metrics have %s's usage, and no log has a key", async (api) => {
  const { chain } = await ask(api, [HI], {}, { stream: true });
  const usage = { input: 100, output: 7, cache_read: 60, cache_write: 0 };
  await eventually(async () => {
    const { entries } = await product.call('audit.list', { scope_id });
    expect(entries).toMatchObject([
      { door: 'llm', outcome: 'ok', chain_id: chain, model_call: { model: api, usage } },
    ]);
  });
  const metrics = await fetch(`${product.url}/metrics`, {
    headers: { authorization: `Bearer ${KEY}` },
  });
  expect(await metrics.text()).toMatch(
    /hintgate_model_tokens_total\{provider="gpt",key="agent",kind="cache_read"\} [1-9]/,
  );
  expect(JSON.stringify(product.first.logs)).not.toMatch(/0123456789/);
});

test('a client that reads nothing is cut off in the end', async () => {
  await stalled.closed;
  await eventually(async () =>
    expect(
      (await product.call('audit.list', { scope_id: 'stalled', outcome: 'failed' })).entries,
    ).toHaveLength(1),
  );
  stalled.request.destroy();
});

test('a broken edit of the config stops the providers that it removes or changes', async () => {
  const { gpt, claude } = mock.providers;
  product.writeConfig({
    ...config,
    misspelt: 1,
    providers: { gpt, claude: { ...claude, key: 'new' } },
  });
  await eventually(async () => expect((await send('hasty/models')).status).toBe(404));
  expect((await send('claude/v1/models')).status).toBe(404);
  expect((await send('gpt/models')).status).toBe(200);
});
