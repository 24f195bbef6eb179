import { countTokens } from '@hintgate/text/tokens';
import fc from 'fast-check';
import { openChains, PNG, words, type Chains } from './kit';
import { problemsIn, proseIn, PROVIDERS } from './validate';

let chains: Chains;
beforeAll(async () => {
  chains = await openChains();
});

const RUNS = Number(process.env.HINTGATE_PROPERTY_RUNS ?? 100);

const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });

const text = fc.oneof(
  fc.integer({ min: 1, max: 60 }).map(words),
  fc.constantFrom(
    '',
    ' \n',
    '你好，世界',
    '<|endoftext|>',
    'half \ud83d',
    '{"rows": ["a\\nb"]}\n'.repeat(60),
  ),
);
const callId = fc.constantFrom('a', 'b', 'functions.run:0', 'x'.repeat(70), undefined);
const image = fc.constantFrom(
  { type: 'image', data: PNG },
  { type: 'file', url: 'gs://bucket/a.mp4' },
);
const content = fc.oneof(
  { weight: 8, arbitrary: text },
  {
    weight: 1,
    arbitrary: fc.array(
      fc.oneof(
        image,
        text.map((each) => ({ type: 'text', text: each })),
      ),
      { maxLength: 3 },
    ),
  },
);

const settings = {
  status: rarely(fc.constantFrom('locked', 'hidden', 'deleted', 'readonly')),
  audience: rarely(fc.constantFrom('coder', 'writer')),
  priority: rarely(fc.integer({ min: -2, max: 2 })),
  metadata: rarely(fc.constant({ topic: 'tax' })),
};

const message = (role: string, fields = {}) =>
  fc.record({
    role: fc.constant(role),
    content,
    name: rarely(fc.constant('Ann Lee')),
    ...settings,
    ...fields,
  });

const call = fc.record({
  id: callId,
  name: fc.constantFrom('run', 'ns.run'),
  arguments: fc.constantFrom({ q: 1 }, '{"q": "\\ud83d"}', '{"cut', ''),
});

const step = fc
  .tuple(
    message('assistant', {
      tool_calls: fc.array(call, { minLength: 1, maxLength: 3 }),
      reasoning: rarely(fc.constant('Hm')),
    }),
    fc.array(message('tool', { name: fc.constant(undefined) }), { maxLength: 3 }),
  )
  .map(([asks, results]: any) => [
    asks,
    ...results.map((each: any, at: number) => ({ ...each, tool_call_id: asks.tool_calls[at]?.id })),
  ]);

const single = fc.oneof(
  message('user'),
  message('user'),
  message('assistant'),
  message('system'),
  message('tool', { tool_call_id: callId }),
);

/** Each text starts with a mark that gives its place and its role. */
const conversation = fc
  .array(
    fc.oneof(
      single.map((each) => [each]),
      single.map((each) => [each]),
      step,
    ),
    { minLength: 1, maxLength: 14, size: 'max' },
  )
  .map((groups) =>
    groups.flat().map((each: any, at) => {
      const marked = typeof each.content === 'string' && each.content.trim();
      return {
        ...each,
        id: `m${at}`,
        content: marked ? `<${each.role} m${at}> ${each.content}` : each.content,
      };
    }),
  );

const view = fc.record({
  model: fc.constantFrom(undefined, 'coder'),
  max_tokens: fc.oneof(
    fc.integer({ min: 20, max: 1500 }),
    fc.integer({ min: 1500, max: 6000 }),
    fc.constant(undefined),
  ),
  margin: rarely(fc.constant(0)),
  roles: rarely(fc.subarray(['system', 'user', 'assistant', 'tool'], { minLength: 1 })),
  where: rarely(fc.constant({ topic: 'tax' })),
  question: rarely(fc.constantFrom('small thing', '世界')),
  from: rarely(fc.nat()),
  to: rarely(fc.nat()),
});

const SPEAKERS: Record<string, string[]> = {
  user: ['user', 'tool'],
  assistant: ['assistant'],
  model: ['assistant'],
  tool: ['tool'],
  system: ['system'],
};

function expectRolesKept(request: any) {
  for (const turn of request.messages ?? request.contents ?? request.input) {
    for (const [, role] of JSON.stringify(turn).matchAll(/<(\w+) m\d+>/g))
      expect(SPEAKERS[turn.role ?? 'tool']).toContain(role);
  }
}

test('any conversation, budget and filter gives a valid window, and every object is accounted for', async () => {
  let rendered = 0;
  const property = fc.asyncProperty(conversation, view, async (messages, { from, to, ...rest }) => {
    const chain = await chains.chain(messages);
    const idAt = (at?: number) => (at === undefined ? undefined : `m${at % messages.length}`);
    const params = { ...rest, from: idAt(from), to: idAt(to) };
    for (const format of PROVIDERS) {
      const window = await chain.render({ format, ...params }).catch((error) => {
        if (!(error.details?.needed > params.max_tokens!)) throw error;
      });
      if (!window) continue;
      rendered += 1;
      const { request, tokens, included, dropped } = window;
      expect([format, problemsIn(format, request)]).toEqual([format, []]);
      expect(
        proseIn(request).reduce((sum, each) => sum + countTokens(each), 0),
      ).toBeLessThanOrEqual(tokens);
      expect(tokens).toBeLessThanOrEqual(params.max_tokens ?? Infinity);
      expect(new Set([...included, ...dropped.map(({ id }: any) => id)]).size).toBe(
        messages.length,
      );
      expect(included.length + dropped.length).toBe(messages.length);
      expectRolesKept(request);

      const json = JSON.stringify(request);
      const cut = dropped.filter(({ reason }: any) => reason === 'budget').map(({ id }: any) => id);
      const latestUser = messages.findLast(
        ({ role, id }) => role === 'user' && [...included, ...cut].includes(id),
      );
      const barred = messages.filter(
        ({ status, audience }) =>
          ['hidden', 'deleted'].includes(status) || (audience && audience !== params.model),
      );
      const required = messages.filter(
        (each) => each.role === 'system' || each.status === 'locked' || each === latestUser,
      );
      expect(barred.filter(({ id }) => included.includes(id))).toEqual([]);
      expect(required.filter(({ id }) => cut.includes(id))).toEqual([]);
      expect(dropped.filter(({ id }: any) => json.includes(` ${id}>`))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: RUNS });
  expect(rendered).toBeGreaterThan(RUNS * 3);
});

test('whatever is valid in a format comes back unchanged in it', async () => {
  const property = fc.asyncProperty(conversation, async (messages) => {
    const source = await chains.chain([{ role: 'user', content: 'Hello' }, ...messages]);
    for (const format of PROVIDERS) {
      const { request } = await source.render({ format });
      const copy = await chains.chain(request, { format });
      expect((await copy.render({ format })).request).toEqual(request);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: RUNS / 2 });
});
