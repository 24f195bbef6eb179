import { deflateSync } from 'node:zlib';
import { countTokens } from '@hintgate/text/tokens';
import { ITEMS, REPORTED } from './items';
import {
  assistant,
  calling,
  openChains,
  PNG,
  result,
  system,
  user,
  words,
  type Chains,
} from './kit';
import { problemsIn, proseIn, PROVIDERS, type Provider } from './validate';

let chains: Chains;
beforeAll(async () => {
  chains = await openChains();
});

const listIn = (request: any) => request.messages ?? request.input ?? request.contents;
const kindsOf = ({ repairs }: any) => repairs.map(({ kind }: any) => kind);
const saying = (format: Provider, text: string) =>
  format === 'gemini' ? { role: 'user', parts: [{ text }] } : user(text);
const around = (format: Provider, messages: unknown[]) => [
  saying(format, 'Go'),
  ...messages,
  saying(format, 'And?'),
];
const messagesOf = ([, ...messages]: unknown[]) => messages;

const future = { type: 'hologram', beam: { id: 'b' } };
const UNKNOWN: Record<Provider, Record<string, unknown[]>> = {
  openai: {
    part: [REPORTED, user([future])],
    call: [
      'beam',
      assistant(null, { tool_calls: [{ id: 'c', type: 'beam', beam: {} }] }),
      result('c', 'Done'),
    ],
  },
  'openai-responses': {
    part: [REPORTED, user([future]), assistant([future])],
    item: [
      REPORTED,
      { ...future, part: {} },
      { type: 'beam_call', call_id: 'c' },
      { type: 'beam_call_output', call_id: 'c', rays: 2 },
    ],
  },
  anthropic: { block: [REPORTED, assistant([future]), user([future])] },
  gemini: { part: [REPORTED, { role: 'model', parts: [{ hologram: {} }] }] },
  'ai-sdk': {
    part: [REPORTED, assistant([{ type: 'image-beam', data: 'abcd' }])],
    output: [
      'hologram',
      ITEMS['ai-sdk'].outputs.text[1],
      {
        role: 'tool',
        content: [{ type: 'tool-result', toolCallId: 'c', toolName: 'run', output: future }],
      },
    ],
  },
};

describe.each(PROVIDERS)('%s', (format) => {
  const cases = Object.entries({ ...ITEMS[format], unknown: UNKNOWN[format] }).flatMap(
    ([union, members]) =>
      Object.entries(members).map(([member, [elsewhere, ...messages]]: any) => [
        `${union}: ${member}`,
        elsewhere,
        around(format, messages),
      ]),
  );

  test.each(cases)(
    '%s comes back unchanged, and is converted or reported elsewhere',
    async (_name, elsewhere, messages) => {
      const chain = await chains.chain(messages, { format, model: 'maker' });
      const singly = await chains.chain();
      for (const message of messages) await singly.append([message], { format });
      const copy = await chains.chain(await chain.objects());
      for (const each of [chain, singly, copy]) {
        const { request, repairs, dropped } = await each.render({ format, max_tokens: 100_000 });
        expect([Object.values(request), repairs, dropped]).toEqual([[messages], [], []]);
      }
      for (const other of PROVIDERS) {
        const window = await chain.render({ format: other, model: 'reader', max_tokens: 100_000 });
        expect(window.tokens).toBeGreaterThanOrEqual(
          countTokens(proseIn(window.request).join(' ')),
        );
        const json = JSON.stringify(window.request);
        if (other === format) continue;
        expect([other, problemsIn(other, window.request)]).toEqual([other, []]);
        expect(json).not.toContain('SEALED');
        const isAccountedFor =
          elsewhere === REPORTED ? window.repairs.length > 0 : json.includes(elsewhere);
        expect([other, isAccountedFor]).toEqual([other, true]);
      }
    },
  );
});

describe('for another model of the same vendor', () => {
  const format = 'openai-responses';
  const { items } = ITEMS[format];
  const render = async (messages: unknown[]) =>
    (await chains.chain(around(format, messages), { format, model: 'gpt-5' })).render({
      format,
      model: 'gpt-6',
    });

  test('namespaces, compaction and programs are kept', async () => {
    const messages = [items.compaction, items.program, items.tool_search_call].flatMap(messagesOf);
    expect(await render(messages)).toMatchObject({
      request: { input: around(format, messages) },
      repairs: [],
    });
  });

  test('an item that needs its reasoning is converted', async () => {
    const { request } = await render([
      items.reasoning[1],
      items.web_search_call[1],
      ...messagesOf(items.computer_call),
    ]);
    expect(request.input.slice(1, -1)).toMatchObject([
      assistant(expect.stringMatching(/^\[web search call: .*Oslo/)),
      { type: 'function_call', name: 'computer' },
      {
        type: 'function_call_output',
        output: [{ type: 'input_image', image_url: expect.stringContaining(PNG) }],
      },
    ]);
  });
});

describe("Claude's", () => {
  const format = 'anthropic';
  const { blocks, fields } = ITEMS[format];

  test('running call ends as its last result did, in one result elsewhere', async () => {
    const chain = await chains.chain([user('Go'), ...messagesOf(blocks.tool_result)], { format });
    expect(await chain.render({ format })).toMatchObject({
      request: { messages: [user('Go'), ...messagesOf(blocks.tool_result)] },
      repairs: [],
    });
    const window = await chain.render({ format: 'gemini' });
    expect(window.request.contents[2].parts).toMatchObject([
      { functionResponse: { response: { error: 'Started\nRome' } } },
    ]);
    expect(problemsIn('gemini', window.request)).toEqual([]);
    expect(kindsOf(window)).toContain('merged_results');
  });

  test('compaction block stays first, and a paused turn last', async () => {
    const paused = assistant([(blocks.server_tool_use[1] as any).content[0]]);
    const messages = [blocks.compaction[1], user('Go on'), paused];
    const chain = await chains.chain(messages, { format });
    expect(await chain.render({ format })).toMatchObject({ request: { messages }, repairs: [] });
    expect(problemsIn('gemini', (await chain.render({ format: 'gemini' })).request)).toEqual([]);
    await chain.append(
      [assistant([{ type: 'text', text: 'Wait.' }], { stop_reason: 'pause_turn' })],
      { format },
    );
    expect((await chain.render({ format })).repairs).toEqual([]);
  });

  test('own call and its later result are kept or cut together', async () => {
    const [call, answer, later]: any[] = messagesOf(blocks.server_tool_use);
    const long = assistant([{ type: 'text', text: words(300) }, ...call.content]);
    const chain = await chains.chain(
      [user('Go'), long, answer, user('Hurry'), later, user('And?')],
      { format },
    );
    const seen = new Set<number>();
    for (let max_tokens = 200; max_tokens < 1200; max_tokens += 50) {
      const { request } = await chain.render({ format, max_tokens });
      const types = request.messages
        .flatMap(({ content }: any) => content)
        .map(({ type }: any) => type);
      seen.add(
        types.filter((type: string) => /server_tool_use|web_search_tool_result/.test(type)).length,
      );
      expect(problemsIn(format, request)).toEqual([]);
    }
    expect(seen).toEqual(new Set([0, 2]));
  });

  test('system message for one turn never becomes permanent', async () => {
    const chain = await chains.chain([user('Go', { id: 'asked' }), fields.clear_at[1]], { format });
    expect((await chain.render({ format: 'openai' })).request.messages).toEqual([
      user('Go'),
      system('Rome'),
    ]);
    await chain.append([assistant('Yes'), user('And?')], { format });
    await chain.on('update', { id: 'asked', status: 'hidden' });
    for (const other of PROVIDERS) {
      const { request } = await chain.render({ format: other });
      expect(JSON.stringify(request.system ?? (other === format ? '' : request))).not.toContain(
        'Rome',
      );
      expect(problemsIn(other, request)).toEqual([]);
    }
  });

  test('thinking outlives a system message that stays in place', async () => {
    const messages = [user('Go'), blocks.thinking[1], user('And?'), fields.clear_at[1]];
    expect((await (await chains.chain(messages, { format })).render({ format })).request).toEqual({
      messages,
    });
  });
});

test('an image in a result follows it for OpenAI chat, and stands beside it for Gemini 2.5', async () => {
  const image = { type: 'image', data: PNG, media_type: 'image/png' };
  const chain = await chains.chain([
    user('Go'),
    calling(['a', 'b']),
    result('a', [image]),
    result('b', 'Done'),
  ]);
  expect((await chain.render({ format: 'openai' })).request.messages.slice(2)).toMatchObject([
    result('a', '[the image follows]'),
    result('b', 'Done'),
    user([{ text: '[returned by look_up]' }, { type: 'image_url' }]),
  ]);
  const partsFor = async (model: string) =>
    (await chain.render({ format: 'gemini', model })).request.contents[2].parts;
  const earlier = await partsFor('gemini-2.5-pro');
  expect(earlier.flatMap(Object.keys)).toEqual([
    'functionResponse',
    'functionResponse',
    'inlineData',
  ]);
  expect(earlier[0].functionResponse.parts).toBeUndefined();
  expect((await partsFor('gemini-3-pro'))[0].functionResponse.parts).toHaveLength(1);
});

test.each(['openai', 'ai-sdk'] as const)(
  'Mistral gets ids of nine letters and digits in %s',
  async (format) => {
    const ids = ['call_abcdefghijklmnopqrstuvwx', 'Abc123xyz', 'b'];
    const chain = await chains.chain([
      user('Go'),
      calling(ids),
      ...ids.map((id) => result(id, 'Done')),
    ]);
    const { request } = await chain.render({ format, model: 'mistral-large' });
    expect(JSON.stringify(listIn(request)[1]).match(/(?<=[iI]d":")\w+/g)).toEqual([
      '000001000',
      'Abc123xyz',
      '000001002',
    ]);
    expect(problemsIn(format, request)).toEqual([]);
  },
);

test("an old step's stub says what a provider's own parts held, and keeps a call's namespace", async () => {
  const format = 'openai-responses';
  const [call, output]: any[] = messagesOf(ITEMS[format].items.function_call);
  const found = {
    type: 'file_search_call',
    id: 'i',
    queries: ['Bern'],
    results: [{ text: words(900) }],
  };
  const steps = Array.from({ length: 8 }, (_, at) => [
    found,
    { ...call, call_id: `c${at}` },
    { ...output, call_id: `c${at}`, output: words(900) },
  ]);
  const chain = await chains.chain([user('Go'), ...steps.flat(), user('And?')], { format });
  const { request } = await chain.render({ format, max_tokens: 6000 });
  expect(request.input.slice(2, 4)).toMatchObject([
    assistant(expect.stringMatching(/^\[file search call: .*Bern.*the rest is in id/)),
    { type: 'function_call', namespace: 'weather' },
  ]);
  expect(problemsIn(format, request)).toEqual([]);
});

describe('the price of media', () => {
  function png(width: number, height: number) {
    const file = Buffer.concat([Buffer.from(PNG, 'base64'), Buffer.alloc(300_000, 'pixels')]);
    file.writeUInt32BE(width, 16);
    file.writeUInt32BE(height, 20);
    return file.toString('base64');
  }

  async function expectPrice(messages: unknown[], from: string, target: object, price: number) {
    const { tokens } = await (await chains.chain(messages, { format: from })).render(target);
    expect(tokens).toBeGreaterThanOrEqual(price);
    expect(tokens).toBeLessThan(price * 1.1 + 120);
  }

  test.each([
    ['anthropic', 'claude-opus-5', 2560, 1440, 4784],
    ['anthropic', 'claude-opus-4-7', 1000, 1000, 1296],
    ['anthropic', 'claude-sonnet-4-5', 2560, 1440, 1568],
    ['openai', 'gpt-4o', 2048, 4096, 1105],
    ['openai', 'gpt-5', 1024, 1024, 765],
    ['openai', 'gpt-5-mini', 1024, 1024, 1659],
    ['openai', 'gpt-5.4', 2560, 1440, 3000],
    ['openai', 'gpt-5.5', 2560, 1440, 4320],
    ['gemini', 'gemini-2.5-pro', 960, 540, 1548],
    ['gemini', 'gemini-3-pro', 2560, 1440, 1120],
    ['ai-sdk', 'qwen', 2560, 1440, 4784],
  ])('%s, %s: an image of %i × %i takes %i tokens', (format, model, width, height, price) =>
    expectPrice(
      [user([{ type: 'image', data: png(width, height) }])],
      'context',
      { format, model },
      price,
    ),
  );

  test('a screenshot is an image', async () => {
    const format = 'openai-responses';
    const [call, output]: any[] = messagesOf(ITEMS[format].items.computer_call);
    const screenshot = { ...output.output, image_url: `data:image/png;base64,${png(1024, 1024)}` };
    await expectPrice(
      [call, { ...output, output: screenshot }],
      format,
      { format, model: 'gpt-5' },
      765,
    );
  });

  test('an uploaded file is media where it is sent, and a note elsewhere', async () => {
    const format = 'anthropic';
    const messages = [user([{ type: 'image', source: { type: 'file', file_id: 'f' } }])];
    await expectPrice(messages, format, { format }, 4784);
    await expectPrice(messages, format, { format: 'openai' }, 0);
    await expectPrice(messagesOf(ITEMS[format].sources.file), format, { format }, 9200);
  });

  test('a PDF is priced by its pages, also where their entries are compressed', async () => {
    const pages = '<</Type /Pages>>' + '<</Type/Page>>'.repeat(7);
    const packed = Buffer.concat([
      Buffer.from('<</Type/ObjStm>>\nstream\n'),
      deflateSync(pages),
      Buffer.from('\nendstream'),
    ]);
    for (const file of [Buffer.from(pages), packed]) {
      const part = { type: 'file', media_type: 'application/pdf', data: file.toString('base64') };
      await expectPrice([user([part])], 'context', { format: 'anthropic' }, 7 * 4600);
    }
  });
});

test.each(PROVIDERS)(
  'all the items of %s in one chain give valid windows at any budget',
  async (from) => {
    const cases = Object.values(ITEMS[from]).flatMap(Object.values).map(messagesOf);
    const padded = JSON.stringify(cases.flatMap((messages) => [saying(from, 'Go'), ...messages]));
    const chain = await chains.chain(
      JSON.parse(padded.replaceAll(/"(Done|Rome)"/g, `"${words(200)}"`)),
      { format: from },
    );
    await chain.append([saying(from, 'And?')], { format: from });
    for (const format of PROVIDERS.filter((other) => other !== from || from === 'anthropic')) {
      for (const max_tokens of [1000, 3000, 9000, 27_000]) {
        const { request, tokens } = await chain.render({ format, max_tokens });
        expect([format, max_tokens, problemsIn(format, request)]).toEqual([format, max_tokens, []]);
        expect(tokens).toBeLessThanOrEqual(max_tokens);
      }
    }
  },
);
