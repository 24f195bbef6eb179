import type Anthropic from '@anthropic-ai/sdk';
import type { Content } from '@google/genai';
import type { ModelMessage, SystemModelMessage } from 'ai';
import type OpenAI from 'openai';
import { PNG } from './kit';

const PNG_URL = `data:image/png;base64,${PNG}`;
const PDF = 'JVBERi0xLjQK';

const openai = {
  messages: [
    { role: 'developer', content: 'Be brief.' },
    {
      role: 'user',
      name: 'ops_team',
      content: [
        { type: 'text', text: 'Compare the weather.' },
        { type: 'image_url', image_url: { url: PNG_URL, detail: 'low' } },
        {
          type: 'file',
          file: { file_data: `data:application/pdf;base64,${PDF}`, filename: 'a.pdf' },
        },
        { type: 'input_audio', input_audio: { data: 'UklGRg==', format: 'wav' } },
      ],
    },
    {
      role: 'assistant',
      content: null,
      refusal: null,
      tool_calls: [
        {
          id: 'call_1',
          type: 'function',
          function: { name: 'weather', arguments: '{ "city": "Oslo" }' },
        },
        { id: 'call.2', type: 'custom', custom: { name: 'shell', input: 'date' } },
      ],
    },
    { role: 'tool', tool_call_id: 'call.2', content: '' },
    { role: 'tool', tool_call_id: 'call_1', content: [{ type: 'text', text: 'Snow in Oslo' }] },
    {
      role: 'assistant',
      tool_calls: [
        { id: 'call_1', type: 'function', function: { name: 'weather', arguments: '{}' } },
      ],
    },
    { role: 'tool', tool_call_id: 'call_1', content: '{"sky": "clear"}' },
    { role: 'assistant', content: [{ type: 'refusal', refusal: 'I cannot say.' }] },
    { role: 'system', content: [{ type: 'text', text: 'Use metric units.' }] },
    { role: 'user', content: 'Try again.' },
    { role: 'user', content: '请用中文回答 🙂' },
  ],
} satisfies Pick<OpenAI.ChatCompletionCreateParams, 'messages'>;

const responses = {
  input: [
    { role: 'developer', content: 'Be brief.' },
    {
      type: 'message',
      role: 'user',
      content: [
        { type: 'input_text', text: 'Compare the weather.' },
        { type: 'input_image', image_url: 'https://example.com/map.png', detail: 'high' },
        { type: 'input_file', file_id: 'file-1' },
      ],
    },
    {
      type: 'reasoning',
      id: 'rs_1',
      summary: [{ type: 'summary_text', text: 'Private thought' }],
      encrypted_content: 'SEALED',
    },
    {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'call_1',
      name: 'weather',
      arguments: '{"city":"Oslo"}',
      status: 'completed',
    },
    { type: 'custom_tool_call', call_id: 'call_2', name: 'shell', input: 'date' },
    { type: 'function_call_output', call_id: 'call_1', output: 'Snow in Oslo' },
    {
      type: 'custom_tool_call_output',
      call_id: 'call_2',
      output: [{ type: 'input_image', image_url: PNG_URL, detail: 'auto' }],
    },
    {
      type: 'web_search_call',
      id: 'ws_1',
      status: 'completed',
      action: { type: 'search', query: 'Oslo' },
    },
    {
      type: 'message',
      id: 'msg_1',
      role: 'assistant',
      status: 'completed',
      content: [
        { type: 'output_text', text: 'It snows.', annotations: [] },
        { type: 'refusal', refusal: 'No more.' },
      ],
    },
    { role: 'assistant', content: 'Anything else?' },
    { role: 'user', content: 'Try again.' },
  ],
} satisfies Pick<OpenAI.Responses.ResponseCreateParams, 'input'>;

const anthropic = {
  system: [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral' } }],
  messages: [
    {
      role: 'user',
      content: [
        { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } },
        {
          type: 'document',
          source: { type: 'text', media_type: 'text/plain', data: 'A note.' },
          title: 'Note',
        },
        { type: 'text', text: 'Compare the weather.' },
      ],
    },
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'Private thought', signature: 'SEALED' },
        { type: 'tool_use', id: 'toolu_1', name: 'weather', input: { city: 'Oslo' } },
        { type: 'redacted_thinking', data: 'SEALED' },
        { type: 'text', text: 'And the map.' },
        { type: 'tool_use', id: 'toolu_2', name: 'map', input: {} },
        { type: 'tool_use', id: 'toolu_3', name: 'map', input: {} },
      ],
    },
    {
      role: 'user',
      content: [
        {
          type: 'tool_result',
          tool_use_id: 'toolu_2',
          content: [{ type: 'image', source: { type: 'url', url: 'https://example.com/map.png' } }],
        },
        { type: 'tool_result', tool_use_id: 'toolu_1', content: 'Snow in Oslo', is_error: false },
        { type: 'tool_result', tool_use_id: 'toolu_3', is_error: true },
        { type: 'text', text: 'Hurry.', cache_control: { type: 'ephemeral', ttl: '1h' } },
      ],
    },
    {
      role: 'assistant',
      content: [
        { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query: 'Oslo' } },
        { type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [] },
      ],
    },
    { role: 'user', content: [{ type: 'text', text: 'Try again.' }] },
    { role: 'user', content: 'Please.' },
  ],
} satisfies Pick<Anthropic.MessageCreateParams, 'system' | 'messages'>;

const gemini = {
  systemInstruction: { role: 'user', parts: [{ text: 'Be brief.' }] },
  contents: [
    {
      role: 'user',
      parts: [
        { text: 'Compare the weather.' },
        { inlineData: { mimeType: 'image/png', data: PNG } },
        { fileData: { mimeType: 'video/mp4', fileUri: 'gs://bucket/sky.mp4' } },
      ],
    },
    {
      role: 'model',
      parts: [
        { text: 'Private thought', thought: true },
        { functionCall: { name: 'weather', args: { city: 'Oslo' } }, thoughtSignature: 'SEALED' },
        { functionCall: { name: 'weather', args: { city: 'Rome' } } },
        { functionCall: { id: 'm:1', name: 'maps.draw' } },
      ],
    },
    {
      role: 'user',
      parts: [
        { functionResponse: { name: 'weather', response: { output: 'Snow in Oslo' } } },
        { functionResponse: { name: 'weather', response: { sky: 'clear', degrees: [12, 14] } } },
        {
          functionResponse: {
            id: 'm:1',
            name: 'maps.draw',
            response: { error: 'No map' },
            parts: [{ inlineData: { mimeType: 'image/png', data: PNG } }],
          },
        },
      ],
    },
    {
      role: 'model',
      parts: [
        { executableCode: { code: 'print(1)' } },
        { text: 'It snows.' },
        { text: '', thoughtSignature: 'SEALED' },
      ],
    },
    { role: 'user', parts: [{ text: 'Try again.' }] },
    { role: 'user', parts: [{ text: 'Please.' }] },
  ],
} satisfies { systemInstruction: Content; contents: Content[] };

const cached = { anthropic: { cacheControl: { type: 'ephemeral' } } };

const aiSdk = {
  instructions: { role: 'system', content: 'Be brief.', providerOptions: cached },
  messages: [
    {
      role: 'user',
      content: [
        { type: 'text', text: 'Compare the weather.' },
        { type: 'image', image: PNG_URL },
        { type: 'file', data: PDF, mediaType: 'application/pdf', filename: 'a.pdf' },
      ],
    },
    {
      role: 'assistant',
      content: [
        {
          type: 'reasoning',
          text: 'Private thought',
          providerOptions: { anthropic: { signature: 'SEALED' } },
        },
        {
          type: 'tool-call',
          toolCallId: 'functions.weather:0',
          toolName: 'weather',
          input: { city: 'Oslo' },
        },
        { type: 'tool-call', toolCallId: 'b', toolName: 'weather', input: { city: 'Rome' } },
        { type: 'tool-call', toolCallId: 'c', toolName: 'map', input: {} },
        { type: 'tool-call', toolCallId: 'd', toolName: 'map', input: {} },
        { type: 'tool-approval-request', approvalId: 'ok?', toolCallId: 'd' },
      ],
    },
    {
      role: 'tool',
      providerOptions: cached,
      content: [
        {
          type: 'tool-result',
          toolCallId: 'functions.weather:0',
          toolName: 'weather',
          output: { type: 'text', value: 'Snow in Oslo' },
        },
        {
          type: 'tool-result',
          toolCallId: 'b',
          toolName: 'weather',
          output: { type: 'error-json', value: { code: 404 } },
        },
        { type: 'tool-approval-response', approvalId: 'ok?', approved: false },
      ],
    },
    {
      role: 'tool',
      content: [
        {
          type: 'tool-result',
          toolCallId: 'c',
          toolName: 'map',
          output: {
            type: 'content',
            value: [{ type: 'image-data', data: PNG, mediaType: 'image/png' }],
          },
        },
        {
          type: 'tool-result',
          toolCallId: 'd',
          toolName: 'map',
          output: { type: 'execution-denied' },
        },
      ],
    },
    { role: 'assistant', content: 'It snows.' },
    { role: 'user', content: 'Try again.', providerOptions: cached },
  ],
} satisfies { instructions: SystemModelMessage; messages: ModelMessage[] };

/** One conversation in each format, with parallel calls, images and reasoning. */
export const SAMPLES = {
  openai,
  'openai-responses': responses,
  anthropic,
  gemini,
  'ai-sdk': aiSdk,
};
