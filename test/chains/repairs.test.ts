import {
  assistant,
  calling,
  openChains,
  result,
  system,
  talk,
  user,
  words,
  type Chains,
} from './kit';
import { problemsIn, PROVIDERS } from './validate';

let chains: Chains;
beforeAll(async () => {
  chains = await openChains();
});

const kindsOf = ({ repairs }: any) => repairs.map(({ kind }: any) => kind);

describe('repairs', () => {
  async function expectValid(messages: unknown[], params: object = {}) {
    const chain = await chains.chain(messages, params);
    const windows: Record<string, any> = {};
    for (const format of PROVIDERS) {
      windows[format] = await chain.render({ format });
      expect([format, problemsIn(format, windows[format].request)]).toEqual([format, []]);
    }
    return windows;
  }

  test('foreign ids that are too long, hold . or :, or repeat', async () => {
    const ids = ['x'.repeat(70), 'functions.look_up:0', 'same', 'same'];
    const { anthropic, openai } = await expectValid([
      user('Go'),
      ...ids.flatMap((id, at) => [calling([id]), result(id, `result ${at}`)]),
    ]);
    expect(kindsOf(anthropic)).toEqual(['call_id', 'call_id']);
    expect(openai.request.messages.flatMap((message: any) => message.tool_call_id ?? [])).toEqual([
      'call_1_0',
      ...ids.slice(1),
    ]);
  });

  test('an unanswered call gets a result, a late result goes to its call, and an orphan is dropped', async () => {
    const { openai } = await expectValid([
      user('Go'),
      calling(['a', 'b'], { id: 'step' }),
      ...talk(20, 1),
      result('b', 'late', { id: 'late' }),
      result('nobody', 'stray', { id: 'stray' }),
    ]);
    expect(openai.request.messages.slice(2, 4)).toEqual([
      result('b', 'late'),
      result('a', 'No result was recorded for this call.'),
    ]);
    expect(openai.repairs).toMatchObject([
      { id: 'late', kind: 'moved_result' },
      { id: 'step', kind: 'missing_result' },
    ]);
    expect(openai.dropped).toEqual([{ id: 'stray', reason: 'orphan_result' }]);
  });

  test('empty turns, empty results and a message with only reasoning', async () => {
    const thought = assistant([{ type: 'thinking', thinking: 'Hm', signature: 's' }], {
      id: 'thought',
    });
    const use = assistant([
      { type: 'text', text: '\n' },
      { type: 'tool_use', id: 'a', name: 'run', input: {} },
    ]);
    const empty = user([
      { type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: '' }] },
    ]);
    const { anthropic } = await expectValid(
      [user('Go'), thought, user(' ', { id: 'blank' }), use, empty],
      { format: 'anthropic' },
    );
    expect(anthropic.dropped).toEqual([
      { id: 'thought', reason: 'empty' },
      { id: 'blank', reason: 'empty' },
    ]);
  });

  test('arguments that are broken, or hold an integer that a double would round', async () => {
    const tool_calls = [
      '{"cut": "sho',
      '',
      '{"order": 12345678901234567891, "note": "12345678901234567891"}',
    ].map((text, at) => ({ id: `c${at}`, name: 'run', arguments: text }));
    const { anthropic } = await expectValid([user('Go'), assistant('', { tool_calls })]);
    expect(anthropic.request.messages[1].content.map(({ input }: any) => input)).toEqual([
      { arguments: '{"cut": "sho' },
      {},
      { order: '12345678901234567891', note: '12345678901234567891' },
    ]);
  });

  test('half an emoji, NUL and <|endoftext|> are kept as given and poison no request', async () => {
    const text = 'cut \ud83d here \0 <|endoftext|>';
    const { gemini } = await expectValid([user(text), calling(['\udc00']), result('\udc00', text)]);
    expect(gemini.request.contents[0].parts).toEqual([
      { text: 'cut \ufffd here \0 <|endoftext|>' },
    ]);
    expect(kindsOf(gemini)).toContain('broken_text');
    expect(await (await chains.chain([user(text)])).texts()).toEqual([text]);
  });

  test('a hand-over that ends on the assistant gets a user turn only where one is needed', async () => {
    const chain = await chains.chain([
      assistant('Hello.'),
      user('Plan it.', { name: 'Ops Team' }),
      assistant('The plan.'),
    ]);
    const { request, repairs } = await chain.render({
      format: 'anthropic',
      continue_with: 'Your turn.',
    });
    expect(request.messages.slice(1)).toEqual([
      assistant('Hello.'),
      user('Plan it.'),
      assistant('The plan.'),
      user('Your turn.'),
    ]);
    expect(kindsOf({ repairs })).toEqual(['opening_turn', 'closing_turn']);
    expect((await chain.render({ format: 'openai' })).request.messages).toEqual([
      assistant('Hello.'),
      user('Plan it.', { name: 'Ops_Team' }),
      assistant('The plan.'),
    ]);
    expect(
      (await chain.render({ format: 'ai-sdk', model: 'anthropic/claude' })).request.messages.at(-1),
    ).toEqual(user('Continue.'));
    expect(
      (await chain.render({ format: 'gemini', continue_with: false })).request.contents.at(-1).role,
    ).toBe('model');
  });

  test('a result is written in the kind of its call, also when it is shortened or missing', async () => {
    const format = 'openai-responses';
    const chain = await chains.chain(
      [
        user('Go'),
        { type: 'custom_tool_call', call_id: 'a', name: 'shell', input: 'ls' },
        { type: 'shell_call', call_id: 'b', action: { commands: ['ls'] } },
        { type: 'custom_tool_call_output', call_id: 'a', output: words(900) },
      ],
      { format },
    );
    const { input } = (await chain.render({ format, max_tokens: 300 })).request;
    expect(input.slice(1).map(({ type }: any) => type)).toEqual([
      'custom_tool_call',
      'function_call',
      'custom_tool_call_output',
      'function_call_output',
    ]);
  });

  test("OpenAI's older function calls come back as they were, and as tool calls for others", async () => {
    const messages = [
      user('Go'),
      assistant(null, { function_call: { name: 'run', arguments: '{}' } }),
      { role: 'function', name: 'run', content: 'Done' },
    ];
    const chain = await chains.chain(messages, { format: 'openai', model: 'old' });
    expect((await chain.render({ format: 'openai' })).request).toEqual({ messages });
    const { request } = await chain.render({ format: 'openai', model: 'new' });
    expect([problemsIn('openai', request), request.messages[2]]).toEqual([
      [],
      result('call_1_0', 'Done'),
    ]);
  });

  test("a provider's own parts and fields count only where they are sent", async () => {
    const messages = [
      user('Go'),
      assistant('Done', { reasoning_details: [{ text: words(500) }] }),
      user([{ type: 'input_audio', input_audio: { data: 'UklG'.repeat(20_000), format: 'wav' } }]),
    ];
    const chain = await chains.chain(messages, { format: 'openai' });
    expect(Math.round((await chain.render({ format: 'openai' })).tokens / 500)).toBe(2);
    expect((await chain.render({ format: 'anthropic' })).tokens).toBeLessThan(50);
  });

  test('only the last four cache breakpoints are kept', async () => {
    const marked = talk(4, 1)
      .slice(0, 7)
      .map(({ role, content }) => ({
        role,
        content: [{ type: 'text', text: content, cache_control: { type: 'ephemeral' } }],
      }));
    const { anthropic } = await expectValid(marked, { format: 'anthropic' });
    expect(
      anthropic.request.messages.map(({ content }: any) => 'cache_control' in content[0]),
    ).toEqual([false, false, false, true, true, true, true]);
  });
});

describe("Claude's thinking", () => {
  const format = 'anthropic';
  const thinking = (mark: string) =>
    assistant([
      { type: 'thinking', thinking: 'Hm', signature: mark },
      { type: 'text', text: 'Well.' },
    ]);
  const replayed = async (chain: any, params: object = {}) =>
    JSON.stringify((await chain.render({ format, ...params })).request).match(/sig\d/g) ?? [];
  const conversation = () =>
    chains.chain(
      [
        system('Rules'),
        user(words(200), { id: 'first' }),
        thinking('sig1'),
        user('More', { id: 'second' }),
        thinking('sig2'),
        user('Go on'),
      ],
      { format },
    );

  test.each<[string, (chain: any) => Promise<unknown>]>([
    ['an edit', (chain) => chain.on('update', { id: 'second', content: 'Less' })],
    ['hiding', (chain) => chain.on('update', { id: 'first', status: 'hidden' })],
    ['erasing', (chain) => chain.on('erase', { id: 'second' })],
    ['a new system message', (chain) => chain.append([system('More rules')])],
  ])('is dropped whole after %s', async (_change, change) => {
    const chain = await conversation();
    await chain.on('update', { id: 'first', metadata: { read: true } });
    expect(await replayed(chain)).toEqual(['sig1', 'sig2']);
    await change(chain);
    expect(await replayed(chain)).toEqual([]);
  });

  test('is dropped after a cut, but what was thought in that very window is replayed', async () => {
    const chain = await conversation();
    const cut = { max_tokens: 200 };
    const { input_digest } = await chain.render({ format, ...cut });
    expect(await replayed(chain, cut)).toEqual([]);
    await chain.append([thinking('sig3'), user('And?')], { format, input_digest });
    expect(await replayed(chain, cut)).toEqual(['sig3']);
    expect(await replayed(chain)).toEqual([]);
  });
});
