import { readAgentFile } from '@hintgate/chains/agent-files/read';
import { currentPath } from '@hintgate/chains/agent-files/thread';
import { convertToModelMessages } from 'ai';
import { CHATGPT } from './agent-samples';
import { openChains, PNG, type Chains } from './kit';
import { problemsIn, PROVIDERS } from './validate';

let chains: Chains;
beforeAll(async () => {
  chains = await openChains();
});

/** An object in short: who spoke, what they said, and which tools they called. */
function line({ role, content, metadata, status, tool_calls = [] }: any) {
  const text =
    typeof content === 'string'
      ? content
      : content.map((part: any) => part.text ?? part.type).join('+');
  const calls = tool_calls.map(({ name }: any) => `${name}()`);
  return [`${status ? `${status} ` : ''}${metadata?.notice ?? role}:`, text, ...calls]
    .filter(Boolean)
    .join(' ');
}

/** The current branch of a file's first conversation, once it is known to be valid in every format. */
async function linesOf(values: unknown[]) {
  const objects = currentPath(readAgentFile(values)![0]!);
  const chain = await chains.chain(objects);
  for (const format of PROVIDERS)
    expect(problemsIn(format, (await chain.render({ format })).request)).toEqual([]);
  return objects.map(line);
}

describe('Claude Code', () => {
  const record = (type: string, uuid: string, parentUuid: string | null, fields: object = {}) => ({
    type,
    uuid,
    parentUuid,
    sessionId: 'one',
    ...fields,
  });
  const asks = (uuid: string, parent: string | null, content: unknown, fields: object = {}) =>
    record('user', uuid, parent, { message: { role: 'user', content }, ...fields });
  const says = (uuid: string, parent: string, block: any, id = uuid, fields: object = {}) =>
    record('assistant', uuid, parent, {
      message: {
        id,
        model: 'claude',
        content: [block.type ? block : { type: 'text', text: block }],
      },
      ...fields,
    });
  const use = (id: string) => ({ type: 'tool_use', id, name: id, input: {} });
  const answer = (id: string) => [{ type: 'tool_result', tool_use_id: id, content: `from ${id}` }];

  test('parallel calls and hooks fork the records, and are one step', async () => {
    const records = [
      { type: 'file-history-snapshot' },
      asks('1', null, 'Go'),
      says('2', '1', use('Read'), 'reply'),
      record('progress', '3', '2'),
      asks('4', '2', answer('Read')),
      says('5', '2', use('Grep'), 'reply'),
      asks('6', '5', answer('Grep')),
      says('7', '6', 'Done'),
    ];
    expect(await linesOf(records)).toEqual([
      'user: Go',
      'assistant: Read() Grep()',
      'tool: from Read',
      'tool: from Grep',
      'assistant: Done',
    ]);
    expect(readAgentFile(records)![0]!.runs).toHaveLength(1);
  });

  test("notices are told from the user's words", async () => {
    const queued = (prompt: string, commandMode: string) => ({
      attachment: { type: 'queued_command', prompt, commandMode },
    });
    expect(
      await linesOf([
        asks('1', null, '<command-name>/model</command-name><command-args>opus</command-args>'),
        asks('2', '1', '<local-command-stdout>Set</local-command-stdout>'),
        asks(
          '3',
          '2',
          '<command-message>review</command-message>\n<command-name>/review</command-name><command-args>the parser</command-args>',
        ),
        asks('4', '3', 'Review with care.', { isMeta: true }),
        says('5', '4', 'Yes'),
        record('attachment', '6', '5', queued('Also the lexer', 'prompt')),
        record('attachment', '7', '6', queued('Build done', 'task-notification')),
        asks('8', '7', '[Request interrupted by user]'),
        asks(
          '9',
          '8',
          '<ide_selection>x</ide_selection>\nWhy <system-reminder>here</system-reminder>?',
        ),
        asks('10', '9', 'Operation stopped by hook: no'),
      ]),
    ).toEqual([
      'hidden command: /model opus',
      'hidden command: <local-command-stdout>Set</local-command-stdout>',
      'user: /review the parser',
      'instructions: Review with care.',
      'assistant: Yes',
      'user: Also the lexer',
      'reminder: Build done',
      'interruption: [Request interrupted by user]',
      'environment: <ide_selection>x</ide_selection>',
      'user: Why <system-reminder>here</system-reminder>?',
      'reminder: Operation stopped by hook: no',
    ]);
  });

  test('a rewind is a branch, a compaction loses nothing, and repeated history counts once', async () => {
    const start = [asks('1', null, 'Go'), says('2', '1', 'Yes')];
    const records = [
      ...start,
      asks('3', '2', 'Wrong'),
      says('4', '3', 'No'),
      asks('5', '2', 'Right'),
      record('system', '6', null, { subtype: 'compact_boundary', logicalParentUuid: '5' }),
      asks('7', '6', 'So far', { isCompactSummary: true }),
      ...start,
      asks('8', 'in another file', 'Resumed', { sessionId: 'two' }),
    ];
    expect(await linesOf(records)).toEqual([
      'user: Go',
      'assistant: Yes',
      'user: Right',
      'summary: So far',
      'user: Resumed',
    ]);
    expect(
      readAgentFile(records)![0]!.runs.map(({ after, objects }) => [after, objects.length]),
    ).toEqual([
      [undefined, 4],
      [1, 3],
    ]);
    expect(await linesOf([...start, asks('3', null, 'Anew')])).toEqual([
      'hidden system:',
      'user: Anew',
    ]);
  });

  test("a subagent's records are a conversation of their own", async () => {
    const side = [
      asks('s1', null, 'Search', { isSidechain: true }),
      says('s2', 's1', 'Found', 's2', { isSidechain: true }),
    ];
    const threads = readAgentFile([asks('1', null, 'Go'), ...side, says('2', '1', 'Yes')])!;
    expect(threads.map((thread) => currentPath(thread).map(line))).toEqual([
      ['user: Go', 'assistant: Yes'],
      ['user: Search', 'assistant: Found'],
    ]);
    expect(await linesOf(side)).toEqual(['user: Search', 'assistant: Found']);
  });
});

describe('Codex', () => {
  const item = (payload: object) => ({ type: 'response_item', payload });
  const message = (role: string, ...texts: string[]) => ({
    type: 'message',
    role,
    content: texts.map((text) => ({
      type: role === 'assistant' ? 'output_text' : 'input_text',
      text,
    })),
  });
  const call = { type: 'function_call', call_id: 'c', name: 'shell', arguments: '{}' };

  test('notices, events, compaction and rollbacks', async () => {
    const rollBack = { type: 'event_msg', payload: { type: 'thread_rolled_back', num_turns: 1 } };
    const records = [
      { type: 'session_meta', payload: { cwd: '/app' } },
      item(message('developer', '<permissions instructions>none', 'Be brief.')),
      item(
        message(
          'user',
          '# AGENTS.md instructions for /app',
          '<environment_context>sh</environment_context>',
        ),
      ),
      { type: 'turn_context', payload: { model: 'gpt-5' } },
      item(message('user', '# Context from my IDE setup:\n## My request for Codex:\nGo')),
      { type: 'event_msg', payload: { type: 'user_message', message: 'Go' } },
      item({ type: 'ghost_snapshot' }),
      item(call),
      item({
        type: 'function_call_output',
        call_id: 'c',
        output: { content: 'Done', success: true },
      }),
      {
        type: 'compacted',
        payload: { message: 'So far', replacement_history: [message('user', 'Go')] },
      },
      item(message('user', 'Wrong')),
      item(message('user', 'Worse')),
      rollBack,
      rollBack,
      item(message('user', 'Right')),
    ];
    expect(await linesOf(records)).toEqual([
      'hidden system: <permissions instructions>none',
      'system: Be brief.',
      'instructions: # AGENTS.md instructions for /app',
      'environment: <environment_context>sh</environment_context>',
      'environment: # Context from my IDE setup:\n## My request for Codex:\n',
      'user: Go',
      'assistant: shell()',
      'tool: Done',
      'summary: So far',
      'user: Right',
    ]);
    const [thread] = readAgentFile(records)!;
    expect(thread!.runs[0]!.objects.slice(-2).map(line)).toEqual(['user: Wrong', 'user: Worse']);
    expect(currentPath(thread!)[6]!.model).toBe('gpt-5');
  });

  test('the first versions wrote bare items', async () => {
    const records = [
      { id: 's', timestamp: 't' },
      { record_type: 'state' },
      message('user', 'Go'),
      message('assistant', 'Yes'),
    ];
    expect(await linesOf(records)).toEqual(['user: Go', 'assistant: Yes']);
  });
});

test("ChatGPT's tools, thoughts, pictures and custom instructions", async () => {
  expect(await linesOf([CHATGPT])).toEqual([
    'system: Be brief.',
    'user: [image: file-service://map]\nWhere?',
    'assistant: web.run()',
    'tool: Atlas\nOslo\n\nNorway',
    'assistant: In Oslo.',
  ]);
  expect(currentPath(readAgentFile([CHATGPT])![0]!)[2]).toMatchObject({
    reasoning: [{ text: 'Hm' }],
    tool_calls: [{ arguments: '{"input":"search()"}' }],
  });
});

describe('LangChain', () => {
  const messages = [
    { type: 'system', content: 'Be brief.' },
    {
      type: 'human',
      content: ['Go', { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } }],
    },
    {
      type: 'ai',
      content: [
        { type: 'thinking', thinking: 'Hm' },
        { type: 'tool_use', id: 'a', name: 'run', input: {} },
      ],
      tool_calls: [{ id: 'a', name: 'run', args: {} }],
      invalid_tool_calls: [{ id: 'b', name: 'broken', args: '{"cut' }],
    },
    { type: 'tool', tool_call_id: 'a', content: 'Failed', status: 'error' },
    { type: 'AIMessageChunk', content: 'Sorry' },
  ];
  const CLASSES = ['SystemMessage', 'HumanMessage', 'AIMessage', 'ToolMessage', 'AIMessageChunk'];
  const serialized = messages.map(({ type: _type, ...kwargs }, at) => ({
    lc: 1,
    type: 'constructor',
    id: ['langchain_core', CLASSES[at]],
    kwargs,
  }));
  const state = (created_at: string, count: number) => ({
    created_at,
    checkpoint: { thread_id: 't' },
    values: { messages: messages.slice(0, count) },
  });

  test.each([
    ['a list', messages],
    ['messages_to_dict', messages.map((data) => ({ type: data.type, data }))],
    ['serialized classes in a checkpoint', { channel_values: { messages: serialized } }],
    ["a thread's history", [state('1', 2), state('3', 5), state('2', 3)]],
  ])('%s', async (_name, value) => {
    expect(await linesOf([value])).toEqual([
      'system: Be brief.',
      'user: Go+image',
      'assistant: run() broken()',
      'tool: Failed',
      'assistant: Sorry',
    ]);
  });

  test('a message of no known type is refused by its place', () => {
    expect(() => readAgentFile([[...messages, { content: 'Hi' }]])).toThrow('messages[5]');
  });
});

test("the AI SDK's UI messages become what its own converter makes of them", async () => {
  const tool = (toolCallId: string, state: string, fields: object) => ({
    type: 'tool-run',
    toolCallId,
    state,
    input: { a: 1 },
    ...fields,
  });
  const messages: any[] = [
    { id: '1', role: 'user', parts: [{ type: 'text', text: 'Go' }] },
    {
      id: '2',
      role: 'assistant',
      parts: [
        { type: 'step-start' },
        { type: 'reasoning', text: 'Hm', providerMetadata: { google: { thoughtSignature: 's' } } },
        tool('a', 'output-available', { output: { found: true } }),
        tool('b', 'output-error', { errorText: 'Failed', type: 'dynamic-tool', toolName: 'mcp' }),
        tool('c', 'output-available', { output: 'Yes', approval: { id: 'ok', approved: true } }),
        { type: 'step-start' },
        tool('d', 'output-available', { output: ['Oslo'], providerExecuted: true }),
        { type: 'source-url', sourceId: 's', url: 'https://example.com' },
        { type: 'data-progress', data: 1 },
        { type: 'text', text: 'Done' },
      ],
    },
  ];
  const chain = await chains.chain(currentPath(readAgentFile([{ id: 'chat', messages }])![0]!));
  expect((await chain.render({ format: 'ai-sdk' })).request.messages).toEqual(
    await convertToModelMessages(messages),
  );
});

test("a provider's own messages are no agent's file", () => {
  const reply = { type: 'message', role: 'assistant', content: 'Hi' };
  for (const value of [
    [],
    [reply],
    { contents: [{ role: 'user', parts: [{ text: 'Hi' }] }] },
    { messages: [reply] },
    'Hi',
  ])
    expect(readAgentFile([value])).toBeUndefined();
});
