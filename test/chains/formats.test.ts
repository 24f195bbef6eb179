import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchFolder } from '../support/scratch';
import { assistant, calling, openChains, PNG, user, type Chains } from './kit';
import { SAMPLES } from './samples';
import { problemsIn, PROVIDERS, type Provider } from './validate';

let chains: Chains;
beforeAll(async () => {
  chains = await openChains();
});

const PAIRS = PROVIDERS.flatMap((from) =>
  PROVIDERS.filter((to) => to !== from).map((to) => [from, to] as const),
);
const sample = (format: Provider, model?: string) =>
  chains.chain(SAMPLES[format], { format, model });

describe.each(PROVIDERS)('a conversation in %s', (format) => {
  test('comes back unchanged, signatures included, with no repair', async () => {
    const window = await (await sample(format, 'maker')).render({ format, model: 'maker' });
    expect(window.request).toEqual(SAMPLES[format]);
    expect(window.repairs).toEqual([]);
    expect(problemsIn(format, window.request)).toEqual([]);
  });

  test('comes back unchanged when it is appended one message at a time', async () => {
    const { system, systemInstruction, instructions, ...lists } = SAMPLES[format] as any;
    const chain = await chains.chain();
    for (const [at, message] of (Object.values(lists)[0] as unknown[]).entries()) {
      await chain.append([message], {
        format,
        ...(at === 0 && { system, systemInstruction, instructions }),
      });
    }
    expect((await chain.render({ format })).request).toEqual(SAMPLES[format]);
  });

  test('comes back unchanged by way of context objects', async () => {
    const copy = await chains.chain(await (await sample(format)).objects());
    expect((await copy.render({ format })).request).toEqual(SAMPLES[format]);
  });

  test('keeps its reasoning from another model of the same vendor', async () => {
    const { request } = await (await sample(format, 'maker')).render({ format, model: 'other' });
    expect(JSON.stringify(request)).not.toMatch(/SEALED|Private thought|fc_1/);
    expect(problemsIn(format, request)).toEqual([]);
  });

  test('shows an edit in place of the old content', async () => {
    const chain = await sample(format);
    for (const { id } of await chain.objects()) await chain.on('update', { id, content: 'edited' });
    const { request } = await chain.render({ format });
    expect(JSON.stringify(request)).not.toMatch(/brief|Snow|snows|cannot|Try again|Private/);
  });
});

test.each(PAIRS)('%s is valid as %s, and takes no reasoning along', async (from, format) => {
  const { request } = await (await sample(from)).render({ format });
  expect(problemsIn(format, request)).toEqual([]);
  const json = JSON.stringify(request);
  for (const text of ['Be brief.', 'Compare the weather.', 'Snow in Oslo', 'Try again.'])
    expect(json).toContain(text);
  expect(json).toMatch(new RegExp(`map\\.png|${PNG.slice(0, 20)}`));
  expect(json).not.toMatch(/SEALED|Private thought/);
});

test('the name on an OpenAI tool message comes back with the conversation, and not in a window', async () => {
  const call = { id: 'c', type: 'function', function: { name: 'run', arguments: '{}' } };
  const unnamed = { role: 'tool', tool_call_id: 'c', content: '' };
  const messages = [
    user('Go'),
    assistant(null, { tool_calls: [call] }),
    { ...unnamed, name: 'run' },
  ];
  const chain = await chains.chain(messages, { format: 'openai' });
  expect(await chain.render({ format: 'openai' })).toMatchObject({
    request: { messages },
    repairs: [],
  });
  const window = await chain.render({ format: 'openai', max_tokens: 1000 });
  expect(window.request.messages[2]).toEqual(unnamed);
  expect(window.repairs).toMatchObject([{ kind: 'name' }]);
});

test("every rendering has the official SDKs' types, and items.ts a case for each member of their unions", async () => {
  const types = {
    openai: "Pick<OpenAI.ChatCompletionCreateParams, 'messages'>",
    'openai-responses': "Pick<OpenAI.Responses.ResponseCreateParams, 'input'>",
    anthropic: "Pick<Anthropic.MessageCreateParams, 'system' | 'messages'>",
    gemini: '{ systemInstruction?: Content; contents: Content[] }',
    'ai-sdk': '{ instructions?: Instructions; messages: ModelMessage[] }',
  };
  const lines = [
    "import type Anthropic from '@anthropic-ai/sdk';",
    "import type { Content } from '@google/genai';",
    "import type { Instructions, ModelMessage } from 'ai';",
    "import type OpenAI from 'openai';",
  ];
  for (const from of PROVIDERS) {
    const chain = await sample(from);
    await chain.append([calling(['unanswered']), assistant('Done.')]);
    for (const format of PROVIDERS) {
      lines.push(
        `(${JSON.stringify((await chain.render({ format })).request)}) satisfies ${types[format]};`,
      );
    }
  }
  const folder = scratchFolder();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  writeFileSync(join(folder, 'requests.ts'), lines.join('\n'));
  const args = [
    resolve('node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'preserve',
    'requests.ts',
    resolve('test/chains/items.ts'),
  ];
  const outcome = await new Promise((done) =>
    execFile(process.execPath, args, { cwd: folder }, (error, output) =>
      done({ failed: Boolean(error), output }),
    ),
  );
  expect(outcome).toEqual({ failed: false, output: '' });
});

test.each<[string, unknown, RegExp]>([
  ['context', { role: 'robot', content: 'Hi' }, /messages\[1\]: role/],
  ['context', { role: 'user', contents: 'Hi' }, /messages\[1\].*content/],
  ['context', user('Hi', { tool_calls: [{ name: 'run' }] }), /only an assistant/],
  ['context', user([{ type: 'image' }]), /needs `url` or `data`/],
  [
    'openai',
    assistant([{ type: 'tool_use', id: 'a', name: 'run', input: {} }]),
    /no part of type "tool_use".*set `format`/,
  ],
  [
    'anthropic',
    assistant('', { tool_calls: [] }),
    /tool_calls: this field belongs to another format/,
  ],
  ['openai-responses', user('Hi', { status: 'gpt-4' }), /not a status.*`audience`/],
  ['ai-sdk', 'Hi', /messages\[1\]/],
])(
  'a faulty message in %s is refused by its place, and nothing is added',
  async (format, message, text) => {
    const chain = await chains.chain();
    await expect(chain.append([user('Fine'), message], { format })).rejects.toMatchObject({
      reason: 'invalid_message',
      message: expect.stringMatching(text),
    });
    expect(await chain.objects()).toEqual([]);
  },
);
