// One case for each member of each SDK's unions. formats.test.ts has the compiler check this file,
// so an upgrade that adds a member fails there until the member has a case.
import type Anthropic from '@anthropic-ai/sdk';
import type { Content, Part } from '@google/genai';
import type {
  AssistantContent,
  FilePart,
  ModelMessage,
  ToolContent,
  ToolResultPart,
  UserContent,
} from 'ai';
import type OpenAI from 'openai';

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const PNG_URL = `data:image/png;base64,${PNG}`;
const LINK = 'https://example.com/map.png';
const PDF = 'JVBERi0xLjQK';
/** "Oslo" in base64. */
const TEXT_FILE = 'T3Nsbw==';

/** What every other format must still hold of a case, or that its loss must be reported. */
export const REPORTED = 'reported';
type Case<Message> = [elsewhere: string, ...messages: Message[]];
type Cases<Member extends PropertyKey, Message> = Record<Member, Case<Message>>;
type TypeOf<Union> = Union extends { type?: infer Type } ? Extract<Type, string> : never;
type Listed<Content> = Extract<Content, unknown[]>[number];

type Chat = OpenAI.ChatCompletionMessageParam;
type ChatAssistant = OpenAI.ChatCompletionAssistantMessageParam;
const chatPart = (part: OpenAI.ChatCompletionContentPart): Chat => ({
  role: 'user',
  content: [part],
});
const chatCall = (call: OpenAI.ChatCompletionMessageToolCall): Chat[] => [
  { role: 'assistant', content: null, tool_calls: [call] },
  { role: 'tool', tool_call_id: 'c', content: 'Done' },
];
const run = { name: 'run', arguments: '{"city":"Oslo"}' };
const olderCall: Case<Chat> = [
  'Oslo',
  { role: 'assistant', content: null, function_call: run },
  { role: 'function', name: 'run', content: 'Done' },
];

const openai = {
  roles: {
    system: ['Oslo', { role: 'system', content: 'Oslo' }],
    developer: ['Oslo', { role: 'developer', content: [{ type: 'text', text: 'Oslo' }] }],
    user: ['Oslo', { role: 'user', content: 'Oslo', name: 'ops' }],
    assistant: ['Oslo', { role: 'assistant', content: 'Oslo' }],
    tool: ['Done', ...chatCall({ id: 'c', type: 'function', function: run })],
    function: olderCall,
  } satisfies Cases<Chat['role'], Chat>,
  parts: {
    text: [
      'Oslo',
      chatPart({ type: 'text', text: 'Oslo', prompt_cache_breakpoint: { mode: 'explicit' } }),
    ],
    image_url: [PNG, chatPart({ type: 'image_url', image_url: { url: PNG_URL, detail: 'low' } })],
    input_audio: [
      REPORTED,
      chatPart({ type: 'input_audio', input_audio: { data: 'UklGRg==', format: 'wav' } }),
    ],
    file: [PDF, chatPart({ type: 'file', file: { file_data: PDF, filename: 'a.pdf' } })],
    refusal: ['Oslo', { role: 'assistant', content: [{ type: 'refusal', refusal: 'Oslo' }] }],
  } satisfies Cases<TypeOf<Listed<Chat['content']>>, Chat>,
  calls: {
    function: ['Oslo', ...chatCall({ id: 'c', type: 'function', function: run })],
    custom: [
      'Oslo',
      ...chatCall({ id: 'c', type: 'custom', custom: { name: 'run', input: 'Oslo' } }),
    ],
  } satisfies Cases<TypeOf<OpenAI.ChatCompletionMessageToolCall>, Chat>,
  fields: {
    audio: [REPORTED, { role: 'assistant', audio: { id: 'audio_1' } }],
    refusal: ['Oslo', { role: 'assistant', content: null, refusal: 'Oslo' }],
    function_call: olderCall,
  } satisfies Cases<Exclude<keyof ChatAssistant, 'role' | 'content' | 'name' | 'tool_calls'>, Chat>,
};

type Item = OpenAI.Responses.ResponseInputItem | OpenAI.Beta.Responses.BetaResponseInputItem;
type ReplyItem = OpenAI.Responses.ResponseOutputItem | OpenAI.Beta.Responses.BetaResponseOutputItem;
const status = 'completed';
const done = { id: 'i', status } as const;
const callItem: Item = { type: 'function_call', call_id: 'c', namespace: 'weather', ...run };
const functionItems: Case<Item> = [
  'Oslo',
  callItem,
  { type: 'function_call_output', call_id: 'c', output: 'Done' },
];
const customItems: Case<Item> = [
  'Oslo',
  { type: 'custom_tool_call', call_id: 'c', name: 'run', input: 'Oslo' },
  { type: 'custom_tool_call_output', call_id: 'c', output: [{ type: 'input_text', text: 'Done' }] },
];
const computerItems: Item[] = [
  {
    type: 'computer_call',
    ...done,
    call_id: 'c',
    pending_safety_checks: [],
    actions: [{ type: 'type', text: 'Oslo' }],
  },
  {
    type: 'computer_call_output',
    call_id: 'c',
    output: { type: 'computer_screenshot', image_url: PNG_URL },
  },
];
const localShellItems: Item[] = [
  {
    type: 'local_shell_call',
    ...done,
    call_id: 'c',
    action: { type: 'exec', command: ['Oslo'], env: {} },
  },
  { type: 'local_shell_call_output', id: 'c', output: 'Rome' },
];
const shellItems: Item[] = [
  { type: 'shell_call', call_id: 'c', action: { commands: ['Oslo'] } },
  {
    type: 'shell_call_output',
    call_id: 'c',
    output: [{ stdout: 'Rome', stderr: '', outcome: { type: 'exit', exit_code: 0 } }],
  },
];
const patchItems: Item[] = [
  {
    type: 'apply_patch_call',
    call_id: 'c',
    status,
    operation: { type: 'delete_file', path: 'Oslo' },
  },
  { type: 'apply_patch_call_output', call_id: 'c', status: 'failed', output: 'Rome' },
];
const searchItems = (execution: 'client' | 'server', call_id: string | null): Item[] => [
  { type: 'tool_search_call', execution, call_id, arguments: { query: 'Oslo' } },
  {
    type: 'tool_search_output',
    execution,
    call_id,
    tools: [{ type: 'function', name: 'Rome', parameters: {}, strict: true }],
  },
];
const mcp = { server_label: 'maps', ...run };
const approvalItems: Case<Item> = [
  'Oslo',
  { type: 'mcp_approval_request', id: 'a', ...mcp },
  { type: 'mcp_approval_response', approval_request_id: 'a', approve: true },
];
const caller = { type: 'program', caller_id: 'p' } as const;
const programItems: Item[] = [
  { type: 'program', id: 'i', call_id: 'p', code: 'run("Bern")', fingerprint: 'SEALED' },
  { ...callItem, caller },
  { type: 'function_call_output', call_id: 'c', output: 'Done', caller },
  { type: 'program_output', ...done, call_id: 'p', result: 'Rome' },
];
const agentItems: Item[] = [
  { type: 'multi_agent_call', action: 'spawn_agent', call_id: 'c', arguments: '{"task":"Oslo"}' },
  {
    type: 'multi_agent_call_output',
    action: 'spawn_agent',
    call_id: 'c',
    output: [{ type: 'output_text', text: 'Rome' }],
  },
];
const inputPart = (part: OpenAI.Responses.ResponseInputContent): Item => ({
  role: 'user',
  content: [part],
});
const outputPart = (part: Listed<OpenAI.Responses.ResponseOutputMessage['content']>): Item => ({
  type: 'message',
  role: 'assistant',
  ...done,
  phase: 'commentary',
  content: [part],
});

const responses = {
  items: {
    message: [
      'Oslo',
      {
        role: 'assistant',
        content: [
          { type: 'input_text', text: 'Oslo' },
          { type: 'input_image', image_url: LINK, detail: 'auto' },
        ],
      },
    ],
    reasoning: [
      REPORTED,
      { type: 'reasoning', id: 'r', summary: [], encrypted_content: 'SEALED' },
      { role: 'assistant', content: 'Yes' },
    ],
    function_call: functionItems,
    function_call_output: [
      LINK,
      callItem,
      {
        type: 'function_call_output',
        call_id: 'c',
        output: [{ type: 'input_image', image_url: LINK }],
      },
    ],
    custom_tool_call: customItems,
    custom_tool_call_output: customItems,
    computer_call: ['Oslo', ...computerItems],
    computer_call_output: [PNG, ...computerItems],
    local_shell_call: ['Oslo', ...localShellItems],
    local_shell_call_output: ['Rome', ...localShellItems],
    shell_call: ['Oslo', ...shellItems],
    shell_call_output: ['Rome', ...shellItems],
    apply_patch_call: ['Oslo', ...patchItems],
    apply_patch_call_output: ['Rome', ...patchItems],
    tool_search_call: ['Oslo', ...searchItems('server', null), ...searchItems('server', 's')],
    tool_search_output: ['Rome', ...searchItems('client', 'c')],
    web_search_call: [
      'Oslo',
      { type: 'web_search_call', ...done, action: { type: 'search', query: 'Oslo' } },
    ],
    file_search_call: [
      'Oslo',
      { type: 'file_search_call', ...done, queries: [], results: [{ text: 'Oslo' }] },
    ],
    code_interpreter_call: [
      'Oslo',
      {
        type: 'code_interpreter_call',
        ...done,
        code: '1',
        container_id: 'k',
        outputs: [{ type: 'logs', logs: 'Oslo' }],
      },
    ],
    image_generation_call: [
      'generated an image',
      { type: 'image_generation_call', ...done, result: PNG },
    ],
    mcp_list_tools: [
      REPORTED,
      { type: 'mcp_list_tools', id: 'i', server_label: 'maps', tools: [] },
    ],
    mcp_approval_request: approvalItems,
    mcp_approval_response: approvalItems,
    mcp_call: ['Rome', { type: 'mcp_call', id: 'i', ...mcp, status: 'failed', error: 'Rome' }],
    program: ['Bern', ...programItems],
    program_output: ['Rome', ...programItems],
    multi_agent_call: ['Oslo', ...agentItems],
    multi_agent_call_output: ['Rome', ...agentItems],
    agent_message: [
      'Oslo',
      {
        type: 'agent_message',
        author: 'a',
        recipient: 'b',
        content: [{ type: 'input_text', text: 'Oslo' }],
      },
    ],
    additional_tools: [REPORTED, { type: 'additional_tools', role: 'developer', tools: [] }],
    compaction: [REPORTED, { type: 'compaction', id: 'i', encrypted_content: 'SEALED' }],
    compaction_trigger: [REPORTED, { type: 'compaction_trigger' }],
    item_reference: [
      REPORTED,
      { type: 'item_reference', id: 'i' },
      { id: 'j' },
      { id: 'k', type: null },
    ],
  } satisfies Cases<TypeOf<Item | ReplyItem>, Item>,
  parts: {
    input_text: ['Oslo', inputPart({ type: 'input_text', text: 'Oslo' })],
    input_image: [REPORTED, inputPart({ type: 'input_image', file_id: 'f', detail: 'original' })],
    input_file: [
      'Oslo',
      inputPart({
        type: 'input_file',
        file_data: `data:text/csv;base64,${TEXT_FILE}`,
        filename: 'a.csv',
      }),
    ],
    output_text: ['Oslo', outputPart({ type: 'output_text', text: 'Oslo', annotations: [] })],
    refusal: ['Oslo', outputPart({ type: 'refusal', refusal: 'Oslo' })],
  } satisfies Cases<
    TypeOf<Listed<Extract<Item, { role: string; content: unknown }>['content']>>,
    Item
  >,
};

type Claude = Anthropic.Beta.BetaMessageParam;
type Block = Anthropic.Beta.BetaContentBlockParam;
type ResultBlock = Listed<Anthropic.Beta.BetaToolResultBlockParam['content']>;
type Source = Extract<Block, { type: 'image' | 'document' }>['source'];
const said = (...content: Block[]): Claude => ({ role: 'assistant', content });
const given = (...content: Block[]): Claude => ({ role: 'user', content });
const use: Block = { type: 'tool_use', id: 'c', name: 'run', input: { city: 'Oslo' } };
const returned = (block: ResultBlock): Claude[] => [
  said(use),
  given({ type: 'tool_result', tool_use_id: 'c', content: [block] }),
];
const serverUse: Block = {
  type: 'server_tool_use',
  id: 's',
  name: 'web_search',
  input: { query: 'Bern' },
};
const served = (block: Block): Case<Claude> => ['Oslo', said(serverUse, block)];
const tool_use_id = 's';
const oslo = { type: 'text', text: 'Oslo' } as const;
const image = {
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data: PNG },
} as const;
const document = {
  type: 'document',
  source: { type: 'text', media_type: 'text/plain', data: 'Oslo' },
} as const;
const searchResult: Block = {
  type: 'search_result',
  source: 'atlas',
  title: 'Maps',
  content: [oslo],
};
const output = { stdout: 'Oslo', stderr: '', return_code: 0, content: [] };
const mcpBlocks = said(
  { type: 'mcp_tool_use', id: 's', name: 'run', server_name: 'maps', input: { city: 'Oslo' } },
  { type: 'mcp_tool_result', tool_use_id, content: [{ type: 'text', text: 'Rome' }] },
);
const toolChange = (type: 'tool_addition' | 'tool_removal'): Case<Claude> => [
  REPORTED,
  { role: 'system', content: [{ type, tool: { type: 'tool_reference', name: 'run' } }] },
  said(oslo),
];

const anthropic = {
  roles: {
    user: ['Oslo', { role: 'user', content: 'Oslo' }],
    assistant: ['Oslo', { role: 'assistant', content: 'Oslo' }],
    system: ['Oslo', { role: 'system', content: 'Oslo' }, said(oslo)],
  } satisfies Cases<(Claude | Anthropic.MessageParam)['role'], Claude>,
  fields: {
    clear_at: [
      REPORTED,
      { role: 'system', content: 'Rome', clear_at: 'next_user_message' },
      said(oslo),
    ],
    output_config: [REPORTED, { role: 'system', output_config: { effort: 'low' } }, said(oslo)],
  } satisfies Cases<
    Exclude<keyof Anthropic.Beta.BetaSystemMessageParam, 'role' | 'content'>,
    Claude
  >,
  blocks: {
    text: ['Oslo', given(oslo)],
    image: [PNG, given(image)],
    document: ['Oslo', given(document)],
    search_result: ['Oslo', given(searchResult)],
    thinking: [REPORTED, said({ type: 'thinking', thinking: 'Hm', signature: 'SEALED' }, oslo)],
    redacted_thinking: [REPORTED, said({ type: 'redacted_thinking', data: 'SEALED' }, oslo)],
    tool_use: ['Oslo', ...returned({ type: 'text', text: 'Done' })],
    tool_result: [
      'Rome',
      said(use),
      given({ type: 'tool_result', tool_use_id: 'c', status: 'running', content: 'Started' }),
      said(oslo),
      given({ type: 'tool_result', tool_use_id: 'c', status: 'failed', content: 'Rome' }),
    ],
    server_tool_use: [
      'Bern',
      said(serverUse, use),
      given({ type: 'tool_result', tool_use_id: 'c', content: 'Done' }),
      said({ type: 'web_search_tool_result', tool_use_id, content: [] }, oslo),
    ],
    web_search_tool_result: served({
      type: 'web_search_tool_result',
      tool_use_id,
      content: [
        { type: 'web_search_result', title: 'Oslo', url: 'u', encrypted_content: 'SEALED' },
      ],
    }),
    web_fetch_tool_result: served({
      type: 'web_fetch_tool_result',
      tool_use_id,
      content: { type: 'web_fetch_result', url: 'u', content: document },
    }),
    advisor_tool_result: served({
      type: 'advisor_tool_result',
      tool_use_id,
      content: { type: 'advisor_result', text: 'Oslo' },
    }),
    code_execution_tool_result: served({
      type: 'code_execution_tool_result',
      tool_use_id,
      content: { type: 'code_execution_result', ...output },
    }),
    bash_code_execution_tool_result: served({
      type: 'bash_code_execution_tool_result',
      tool_use_id,
      content: { type: 'bash_code_execution_result', ...output },
    }),
    text_editor_code_execution_tool_result: served({
      type: 'text_editor_code_execution_tool_result',
      tool_use_id,
      content: {
        type: 'text_editor_code_execution_view_result',
        file_type: 'text',
        content: 'Oslo',
      },
    }),
    tool_search_tool_result: served({
      type: 'tool_search_tool_result',
      tool_use_id,
      content: {
        type: 'tool_search_tool_search_result',
        tool_references: [{ type: 'tool_reference', tool_name: 'Oslo' }],
      },
    }),
    mcp_tool_use: ['Oslo', mcpBlocks],
    mcp_tool_result: ['Rome', mcpBlocks],
    mcp_tool_listing: [
      REPORTED,
      said({ type: 'mcp_tool_listing', mcp_server_name: 'maps', tools: [] }),
    ],
    container_upload: [REPORTED, given({ type: 'container_upload', file_id: 'f' })],
    compaction: [
      'Oslo',
      said({ type: 'compaction', content: 'Oslo', encrypted_content: 'SEALED' }),
    ],
    tool_addition: toolChange('tool_addition'),
    tool_removal: toolChange('tool_removal'),
    fallback: [
      REPORTED,
      said({ type: 'fallback', from: { model: 'a' }, to: { model: 'b' } }, oslo),
    ],
  } satisfies Cases<
    TypeOf<
      Anthropic.ContentBlockParam | Anthropic.Beta.BetaContentBlock | Listed<Claude['content']>
    >,
    Claude
  >,
  results: {
    text: ['Rome', ...returned({ type: 'text', text: 'Rome' })],
    image: [PNG, ...returned(image)],
    document: [
      PDF,
      ...returned({
        type: 'document',
        source: { type: 'base64', media_type: 'application/pdf', data: PDF },
      }),
    ],
    search_result: ['atlas', ...returned(searchResult)],
    tool_reference: ['Rome', ...returned({ type: 'tool_reference', tool_name: 'Rome' })],
    browser_state: [
      'Rome',
      ...returned({ type: 'browser_state', tabs: [{ tab_id: '1', title: 'Rome', url: 'u' }] }),
    ],
  } satisfies Cases<TypeOf<ResultBlock>, Claude>,
  sources: {
    base64: [PNG, given(image)],
    url: [LINK, given({ type: 'image', source: { type: 'url', url: LINK } })],
    text: ['Oslo', given(document)],
    content: [
      PNG,
      given({ type: 'document', source: { type: 'content', content: [oslo, image] } }),
    ],
    file: [REPORTED, given({ type: 'document', source: { type: 'file', file_id: 'f' } })],
  } satisfies Cases<TypeOf<Source>, Claude>,
};

const model = (...parts: Part[]): Content => ({ role: 'model', parts });
const asked = (...parts: Part[]): Content => ({ role: 'user', parts });
const inlineData = { mimeType: 'image/png', data: PNG };
const video = { fileData: { mimeType: 'video/mp4', fileUri: 'gs://bucket/sky.mp4' } };
const geminiCall = model({
  functionCall: { name: 'run', args: { city: 'Oslo' } },
  thoughtSignature: 'SEALED',
});
const functionResponse = { name: 'run', response: { output: 'Rome' } };
const code = model(
  { executableCode: { code: 'Oslo' } },
  { codeExecutionResult: { output: 'Rome' } },
);
const builtIn = model(
  { toolCall: { id: 't', args: { query: 'Oslo' } } },
  { toolResponse: { id: 't', response: { found: 'Rome' } } },
);

const gemini = {
  parts: {
    text: ['Oslo', { parts: [{ text: 'Oslo' }] }],
    thought: [REPORTED, model({ text: 'Hm', thought: true }, { text: 'Yes' })],
    thoughtSignature: ['Oslo', model({ text: 'Oslo', thoughtSignature: 'SEALED' })],
    inlineData: ['Oslo', asked({ inlineData: { mimeType: 'text/plain', data: TEXT_FILE } })],
    fileData: [LINK, asked({ fileData: { mimeType: 'image/png', fileUri: LINK } })],
    functionCall: ['Oslo', geminiCall, { role: 'function', parts: [{ functionResponse }] }],
    functionResponse: [PNG, geminiCall, asked({ functionResponse }, { inlineData })],
    executableCode: ['Oslo', code],
    codeExecutionResult: ['Rome', code],
    toolCall: ['Oslo', builtIn],
    toolResponse: ['Rome', builtIn],
    audioTranscription: ['Oslo', asked({ audioTranscription: { text: 'Oslo' } })],
    videoMetadata: [REPORTED, asked({ ...video, videoMetadata: { fps: 2 } })],
    mediaProcessing: [
      REPORTED,
      asked({ ...video, videoMetadata: { fps: 2 }, mediaProcessing: 'AGENTIC' as never }),
    ],
    mediaResolution: [PNG, asked({ inlineData, mediaResolution: { numTokens: 280 } })],
    partMetadata: ['Oslo', asked({ text: 'Oslo', partMetadata: { from_file: 'a' } })],
    speechMetadata: ['Oslo', asked({ text: 'Oslo', speechMetadata: { speaker: 'a' } })],
  } satisfies Cases<keyof Part, Content>,
};

type Output = ToolResultPart['output'];
type OutputPart = Extract<Output, { type: 'content' }>['value'][number];
const reply = (...content: Listed<AssistantContent>[]): ModelMessage => ({
  role: 'assistant',
  content,
});
const sent = (...content: Listed<UserContent>[]): ModelMessage => ({ role: 'user', content });
const named = { toolCallId: 'c', toolName: 'run' };
const toolCall = { type: 'tool-call', ...named, input: { city: 'Bern' } } as const;
const answered = (result: Output): ModelMessage[] => [
  reply(toolCall),
  { role: 'tool', content: [{ type: 'tool-result', ...named, output: result }] },
];
const holding = (part: OutputPart): ModelMessage[] => answered({ type: 'content', value: [part] });
const approval = (approved: boolean): ModelMessage[] => [
  reply(
    { ...toolCall, providerExecuted: true },
    { type: 'tool-approval-request', approvalId: 'a', toolCallId: 'c' },
  ),
  {
    role: 'tool',
    content: [
      { type: 'tool-approval-response', approvalId: 'a', approved, providerExecuted: true },
    ],
  },
];
const file = (data: FilePart['data'], mediaType: string): ModelMessage =>
  sent({ type: 'file', data, mediaType });
const providerReference = { openai: 'f' };

const aiSdk = {
  roles: {
    user: ['Oslo', { role: 'user', content: 'Oslo', summary: true }],
    assistant: ['Oslo', { role: 'assistant', content: 'Oslo' }],
    tool: ['Oslo', ...answered({ type: 'text', value: 'Oslo' })],
    // The SDK takes system messages as `instructions`, which samples.ts has.
  } satisfies Cases<Exclude<ModelMessage['role'], 'system'>, ModelMessage>,
  parts: {
    text: ['Oslo', sent(oslo)],
    image: [REPORTED, sent({ type: 'image', image: providerReference })],
    file: ['Oslo', file(TEXT_FILE, 'application/json')],
    reasoning: [REPORTED, reply({ type: 'reasoning', text: 'Hm' }, oslo)],
    'reasoning-file': [
      REPORTED,
      reply({ type: 'reasoning-file', data: PNG, mediaType: 'image/png' }, oslo),
    ],
    custom: [REPORTED, reply({ type: 'custom', kind: 'openai.compaction' })],
    'tool-call': ['Bern', ...answered({ type: 'text', value: 'Done' })],
    'tool-result': [
      'Oslo',
      ...approval(true),
      reply({ type: 'tool-result', ...named, output: { type: 'json', value: ['Oslo'] } }),
    ],
    'tool-approval-request': ['Bern', ...approval(true)],
    'tool-approval-response': [
      'Bern',
      ...approval(false),
      ...answered({ type: 'execution-denied' }).slice(1),
    ],
  } satisfies Cases<TypeOf<Listed<UserContent | AssistantContent | ToolContent>>, ModelMessage>,
  files: {
    data: [PDF, file({ type: 'data', data: PDF }, 'application/pdf')],
    url: [LINK, file({ type: 'url', url: LINK as never }, 'image/png')],
    text: ['Oslo', file({ type: 'text', text: 'Oslo' }, 'text/markdown')],
    reference: [
      REPORTED,
      file({ type: 'reference', reference: providerReference }, 'application/pdf'),
    ],
  } satisfies Cases<TypeOf<Extract<OutputPart, { type: 'file' }>['data']>, ModelMessage>,
  outputs: {
    text: ['Oslo', ...answered({ type: 'text', value: 'Oslo' })],
    json: ['Oslo', ...answered({ type: 'json', value: ['Oslo'] })],
    'error-text': ['Oslo', ...answered({ type: 'error-text', value: 'Oslo' })],
    'error-json': ['Oslo', ...answered({ type: 'error-json', value: { city: 'Oslo' } })],
    'execution-denied': ['Oslo', ...answered({ type: 'execution-denied', reason: 'Oslo' })],
    content: ['Oslo', ...holding(oslo)],
  } satisfies Cases<TypeOf<Output>, ModelMessage>,
  results: {
    text: ['Oslo', ...holding(oslo)],
    file: [
      PNG,
      ...holding({ type: 'file', data: { type: 'data', data: PNG }, mediaType: 'image/png' }),
    ],
    'file-data': [
      'Oslo',
      ...holding({ type: 'file-data', data: TEXT_FILE, mediaType: 'text/plain' }),
    ],
    'file-url': [LINK, ...holding({ type: 'file-url', url: LINK, mediaType: 'image/png' })],
    'file-id': [REPORTED, ...holding({ type: 'file-id', fileId: 'f' })],
    'file-reference': [REPORTED, ...holding({ type: 'file-reference', providerReference })],
    'image-data': [PNG, ...holding({ type: 'image-data', data: PNG, mediaType: 'image/png' })],
    'image-url': [LINK, ...holding({ type: 'image-url', url: LINK })],
    'image-file-id': [REPORTED, ...holding({ type: 'image-file-id', fileId: 'f' })],
    'image-file-reference': [
      REPORTED,
      ...holding({ type: 'image-file-reference', providerReference }),
    ],
    custom: [REPORTED, ...holding({ type: 'custom' })],
  } satisfies Cases<TypeOf<OutputPart>, ModelMessage>,
};

export const ITEMS = { openai, 'openai-responses': responses, anthropic, gemini, 'ai-sdk': aiSdk };
