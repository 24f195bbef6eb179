import { isDeepStrictEqual } from 'node:util';
import { countTokens } from '@hintgate/text/tokens';
import {
  assistant,
  calling,
  openChains,
  result,
  sqliteLocation,
  system,
  talk,
  user,
  words,
  type Chains,
} from './kit';
import { problemsIn, proseIn, PROVIDERS } from './validate';

let chains: Chains;
const asked: any[] = [];

beforeAll(async () => {
  chains = await openChains(sqliteLocation(), async (params: any) => {
    asked.push(params);
    return { text: words(params.max_tokens), hints: { schema: { status: 'ok' } } };
  });
});

const PROMPT = system('Follow the rules.', { id: 'prompt' });
const sizeOf = (request: unknown) => countTokens(proseIn(request).join('\n'));

test('the system prompt, locked objects and the latest user message stay, however old', async () => {
  const locked = user('Never delete the ledger.', { id: 'locked', status: 'locked' });
  const loop = Array.from({ length: 700 }, (_, at) => [
    calling([`c${at}`], { id: `step${at}` }),
    result(`c${at}`, words(10), { id: `result${at}` }),
  ]);
  const chain = await chains.chain([
    PROMPT,
    locked,
    ...talk(3),
    user('The task.', { id: 'task' }),
    user('Aside.', { audience: 'other' }),
    ...loop.flat(),
  ]);
  for (const format of PROVIDERS) {
    const { included, request, tokens, dropped, dropped_unlisted } = await chain.render({
      format,
      max_tokens: 500,
    });
    expect(included).toEqual(expect.arrayContaining(['prompt', 'locked', 'u0', 'task']));
    expect(included.slice(-2)).toEqual(['step699', 'result699']);
    expect(problemsIn(format, request)).toEqual([]);
    expect(tokens).toBeLessThanOrEqual(500);
    expect([dropped.length, included.length + dropped.length + dropped_unlisted]).toEqual([
      1000, 1410,
    ]);
  }
  expect(
    (await chain.render({ max_tokens: 500, report_limit: 5000 })).dropped_unlisted,
  ).toBeUndefined();
});

test('every drop is named when there is no budget, or when the window had to look past it', async () => {
  const chain = await chains.chain([
    user('Go', { id: 'go' }),
    ...Array.from({ length: 1200 }, () => assistant('Aside', { audience: 'other' })),
  ]);
  for (const params of [{}, { max_tokens: 100 }, { to: 'go', model: 'other' }]) {
    const { dropped, dropped_unlisted } = await chain.render(params);
    expect([dropped.length, dropped_unlisted]).toEqual([1200, undefined]);
    expect(new Set(dropped.map(({ reason }: any) => reason))).toEqual(
      new Set(['to' in params ? 'filter' : 'audience']),
    );
  }
});

test('a long message is counted exactly, whether it is appended or edited in', async () => {
  const [first, second] = [`${words(9000)}.\n\n  `.repeat(3), words(20_000)];
  const chain = await chains.chain([user(first, { id: 'long' })]);
  expect((await chain.render()).tokens).toBe(countTokens(first) + 4);
  await chain.on('update', { id: 'long', content: second });
  expect((await chain.render()).tokens).toBe(countTokens(second) + 4);
});

test('it is an error only when what must stay cannot fit', async () => {
  const chain = await chains.chain([system(words(100)), user('Go'), assistant(words(500))]);
  const error = await chain
    .render({ format: 'anthropic', max_tokens: 50 })
    .catch((thrown) => thrown);
  expect(error.reason).toBe('window_too_small');
  expect(
    await chain.render({ format: 'anthropic', max_tokens: error.details.needed }),
  ).toMatchObject({ tokens: error.details.needed, margin: 0 });
});

test.each(PROVIDERS)(
  'an oversized result is shortened with a marker in %s, and never inside an emoji',
  async (format) => {
    const big = JSON.stringify(Array.from({ length: 400 }, (_, id) => ({ id, mood: '🙂🙃' })));
    const chain = await chains.chain([
      PROMPT,
      user('Go'),
      calling(['big', 'small']),
      result('big', big, { id: 'big' }),
      result('small', 'tiny'),
    ]);
    const { request, repairs, tokens, dropped } = await chain.render({ format, max_tokens: 400 });
    expect(JSON.stringify(request)).toMatch(/mood.*shortened from \d+ tokens.*tiny/);
    expect(repairs).toContainEqual(expect.objectContaining({ id: 'big', kind: 'shortened' }));
    expect([dropped, problemsIn(format, request)]).toEqual([[], []]);
    expect(sizeOf(request)).toBeLessThanOrEqual(tokens);
    expect(tokens).toBeGreaterThan(280);
    expect(tokens).toBeLessThanOrEqual(400);
    expect((await chain.texts())[3]).toBe(big);
  },
);

test('priority decides before recency, in both directions', async () => {
  const chain = await chains.chain([
    user('The goal.', { id: 'goal', priority: 5 }),
    ...talk(700, 5),
    user('Chatter.', { id: 'chatter', priority: -1 }),
    ...talk(1, 5, 700),
  ]);
  const { included } = await chain.render({ max_tokens: 300 });
  expect(included[0]).toBe('goal');
  expect(included.slice(-3)).toEqual(['a699', 'u700', 'a700']);
});

test.each([
  ['anthropic', undefined, 0.2],
  ['gemini', undefined, 0.1],
  ['openai', 'qwen-coder', 0.1],
  ['openai', 'gpt-5', 0],
])('%s with model %s leaves a margin of %d', async (format, model, margin) => {
  const window = await (
    await chains.chain(talk(100, 5))
  ).render({ format, model, max_tokens: 1000, headroom: 0 });
  expect(window.margin).toBe(margin);
  expect(window.tokens).toBeLessThanOrEqual(1000 * (1 - margin));
  expect(window.tokens).toBeGreaterThan(1000 * (1 - margin) - 40);
});

test.each([
  { max_tokens: 4000, size: 28, others: 0, filled: 0.5, turns: 12 },
  { max_tokens: 4000, size: 28, others: 3, filled: 0.5, turns: 12 },
  { max_tokens: 2000, size: 10, others: 0, filled: 0.7, turns: 10 },
])(
  'a cut at $max_tokens tokens holds still between turns, with $others objects for others in each',
  async ({ max_tokens, size, others, filled, turns }) => {
    const chain = await chains.chain([PROMPT]);
    let [before, cuts, windows] = [[] as unknown[], 0, 0];
    for (let turn = 0; turn < 150; turn += 1) {
      await chain.append([
        ...Array.from({ length: others }, () => assistant(words(size + 16), { audience: 'other' })),
        ...talk(1, size, turn),
      ]);
      if (turn < 50) continue;
      const { request, included, tokens } = await chain.render({
        format: 'openai',
        max_tokens,
        report_limit: 0,
      });
      if (included.length === 2 * turn + 3) continue;
      windows += 1;
      if (!isDeepStrictEqual(request.messages.slice(0, before.length), before)) cuts += 1;
      before = request.messages;
      expect(tokens).toBeGreaterThan(filled * max_tokens);
    }
    expect(cuts).toBeGreaterThan(0);
    expect(windows / cuts).toBeGreaterThan(turns);
  },
);

describe('with a question', () => {
  const history = (fact: string, reply: string) => [
    PROMPT,
    ...talk(5),
    user(fact, { id: 'fact' }),
    assistant(reply, { id: 'reply' }),
    ...talk(600, 5, 5),
  ];

  test.each([
    ['Where is the spare key hidden?', 'We hide the spare keys under the blue pot.', 'Noted.'],
    ['备用钥匙放在哪里？', '我把备用钥匙藏在蓝色花盆下面了。', '好的。'],
  ])('old turns are recalled for "%s", beside recent ones', async (question, fact, reply) => {
    const chain = await chains.chain(history(fact, reply));
    expect((await chain.render({ max_tokens: 400 })).included).not.toContain('fact');
    const { included, recalled, tokens } = await chain.render({ max_tokens: 400, question });
    expect(recalled).toEqual(expect.arrayContaining(['fact', 'reply']));
    expect(included.slice(-2)).toEqual(['u604', 'a604']);
    expect(tokens).toBeLessThanOrEqual(400);
  });

  test('recall follows appends and edits, and obeys the audience', async () => {
    const chain = await chains.chain(history('The code is walrus.', 'Noted.'));
    const recall = async (question: string) =>
      (await chain.render({ max_tokens: 300, question })).recalled;
    expect(await recall('walrus')).toContain('fact');
    await chain.append([
      calling(['c']),
      result('c', 'a pelican', { id: 'new' }),
      ...talk(30, 5, 700),
    ]);
    expect(await recall('pelican')).toContain('new');
    await chain.on('update', { id: 'fact', content: 'The code is heron.' });
    expect(await recall('walrus')).toEqual([]);
    expect(await recall('heron')).toContain('fact');
    await chain.on('update', { id: 'fact', audience: 'coder' });
    expect(await recall('heron')).not.toContain('fact');
  });
});

test('gateway context shares the budget, and goes before the latest user message', async () => {
  const chain = await chains.chain([PROMPT, ...talk(50), user('Which tables hold orders?')]);
  const context_params = { source: 'shop', scope_id: 'another' };
  const { request, tokens, hints } = await chain.render({
    format: 'openai',
    max_tokens: 600,
    context_hint: 'schema',
    context_params,
  });
  expect(asked.at(-1)).toMatchObject({
    question: 'Which tables hold orders?',
    source: 'shop',
    scope_id: 'default',
    format: 'text',
  });
  expect(request.messages.slice(-3).map(({ content }: any) => content.slice(0, 12))).toEqual([
    'answer 49 on',
    'Context from',
    'Which tables',
  ]);
  expect(hints).toEqual({ schema: { status: 'ok' } });
  expect(sizeOf(request)).toBeLessThanOrEqual(tokens);
  expect(tokens).toBeLessThanOrEqual(600);
  expect((await chain.render({ max_tokens: 40, context_hint: 'schema' })).repairs).toMatchObject([
    { kind: 'gateway_note' },
    { kind: 'context_dropped' },
  ]);
});

test('each model gets its own view, in whole units', async () => {
  const chain = await chains.chain([
    PROMPT,
    user('Go', { id: 'go', metadata: { topic: 'tax' } }),
    calling(['c'], { id: 'step', metadata: { topic: 'code' } }),
    result('c', 'secret', { id: 'result', audience: ['coder', 'python'] }),
    assistant('Done', { id: 'done' }),
  ]);
  const seen = async (params: object) => (await chain.render(params)).included.join(' ');
  expect((await chain.render()).dropped).toEqual([
    { id: 'step', reason: 'audience' },
    { id: 'result', reason: 'audience' },
  ]);
  expect(await seen({ model: 'writer' })).toBe('prompt go done');
  expect(await seen({ model: 'writer', capability: 'python' })).toBe('prompt go step result done');
  expect(await seen({ model: 'coder', roles: ['user', 'assistant'] })).toBe('go done');
  expect(await seen({ model: 'coder', where: { topic: 'code' } })).toBe('prompt step result');
  expect(await seen({ model: 'coder', from: 'result' })).toBe('prompt step result done');
  expect(await seen({ model: 'coder', to: 'step' })).toBe('prompt go step result');
});
