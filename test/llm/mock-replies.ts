// What each API sends back for a turn, as one body and as the events of a stream.

export interface Turn {
  /** Sets its ids apart from those of other turns. */
  id: string;
  model: string;
  text: string;
  call?: { name: string; arguments: string };
}

export interface MockReply {
  body: unknown;
  events: any[];
}

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function chat({ id, model, text, call }: Turn): MockReply {
  const head = { id: `chatcmpl-${id}`, created: 1, model };
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 7,
    total_tokens: 107,
    prompt_tokens_details: { cached_tokens: 60 },
  };
  const finish_reason = call ? 'tool_calls' : 'stop';
  const toolCall = { id: `call_${id}`, type: 'function', function: call };
  const message = {
    role: 'assistant',
    content: call ? null : text,
    refusal: null,
    annotations: [],
    tool_calls: call && [toolCall],
  };
  const deltas = call
    ? [
        { tool_calls: [{ index: 0, ...toolCall, function: { name: call.name, arguments: '' } }] },
        ...halves(call.arguments).map((piece) => ({
          tool_calls: [{ index: 0, function: { arguments: piece } }],
        })),
      ]
    : halves(text).map((content) => ({ content }));
  const chunk = (delta: object, reason: string | null = null) => ({
    ...head,
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  return {
    body: {
      ...head,
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason }],
      usage,
    },
    events: [
      chunk({ role: 'assistant', content: call ? null : '', refusal: null }),
      ...deltas.map((delta) => chunk(delta)),
      chunk({}, finish_reason),
      { ...chunk({}), choices: [], usage },
      '[DONE]',
    ],
  };
}

function itemEvents(item: any, output_index: number): object[] {
  const at = { item_id: item.id, output_index };
  const around = (empty: object, events: object[]) => [
    { type: 'response.output_item.added', output_index, item: { ...item, ...empty } },
    ...events,
    { type: 'response.output_item.done', output_index, item },
  ];
  if (item.type === 'reasoning') return around({}, []);
  if (item.type === 'function_call') {
    return around({ arguments: '', status: 'in_progress' }, [
      ...halves(item.arguments).map((delta) => ({
        type: 'response.function_call_arguments.delta',
        ...at,
        delta,
      })),
      {
        type: 'response.function_call_arguments.done',
        ...at,
        name: item.name,
        arguments: item.arguments,
      },
    ]);
  }
  const [part] = item.content;
  const inPart = { ...at, content_index: 0, logprobs: [] };
  return around({ content: [], status: 'in_progress' }, [
    { type: 'response.content_part.added', ...inPart, part: { ...part, text: '' } },
    ...halves(part.text).map((delta) => ({ type: 'response.output_text.delta', ...inPart, delta })),
    { type: 'response.output_text.done', ...inPart, text: part.text },
    { type: 'response.content_part.done', ...inPart, part },
  ]);
}

function responses({ id, model, text, call }: Turn): MockReply {
  const output = [
    { type: 'reasoning', id: `rs_${id}`, summary: [], encrypted_content: `sealed-${id}` },
    call
      ? {
          type: 'function_call',
          id: `fc_${id}`,
          call_id: `call_${id}`,
          status: 'completed',
          ...call,
        }
      : {
          type: 'message',
          id: `msg_${id}`,
          role: 'assistant',
          status: 'completed',
          content: [{ type: 'output_text', text, annotations: [] }],
        },
  ];
  const usage = {
    input_tokens: 100,
    output_tokens: 7,
    total_tokens: 107,
    input_tokens_details: { cached_tokens: 60, cache_write_tokens: 0 },
    output_tokens_details: { reasoning_tokens: 2 },
  };
  const head = {
    id: `resp_${id}`,
    object: 'response',
    created_at: 1,
    model,
    tools: [],
    tool_choice: 'auto',
    parallel_tool_calls: true,
  };
  const body = { ...head, status: 'completed', output, usage };
  const events = [
    { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
    ...output.flatMap(itemEvents),
    { type: 'response.completed', response: body },
  ];
  return { body, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
}

function blockEvents(block: any, index: number): object[] {
  const [empty, deltas] =
    block.type === 'thinking'
      ? [
          { thinking: '', signature: '' },
          [
            { type: 'thinking_delta', thinking: block.thinking },
            { type: 'signature_delta', signature: block.signature },
          ],
        ]
      : block.type === 'text'
        ? [{ text: '' }, halves(block.text).map((text) => ({ type: 'text_delta', text }))]
        : [
            { input: {} },
            halves(JSON.stringify(block.input)).map((partial_json) => ({
              type: 'input_json_delta',
              partial_json,
            })),
          ];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

function messages({ id, model, text, call }: Turn): MockReply {
  const content = [
    { type: 'thinking', thinking: 'Let me see.', signature: `signed-${id}` },
    call
      ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: JSON.parse(call.arguments) }
      : { type: 'text', text },
  ];
  const usage = {
    input_tokens: 40,
    cache_read_input_tokens: 60,
    cache_creation_input_tokens: 0,
    output_tokens: 7,
  };
  const stop = { stop_reason: call ? 'tool_use' : 'end_turn', stop_sequence: null };
  const body = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content,
    ...stop,
    usage,
  };
  return {
    body,
    events: [
      {
        type: 'message_start',
        message: { ...body, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      { type: 'ping' },
      ...content.flatMap(blockEvents),
      { type: 'message_delta', delta: stop, usage: { output_tokens: 7 } },
      { type: 'message_stop' },
    ],
  };
}

export const REPLIES = { openai: chat, 'openai-responses': responses, anthropic: messages };

export function eventText(event: any) {
  if (typeof event === 'string') return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}
