// A streamed tool loop and one more question, as each unmodified client runs them.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { stepCountIs, streamText, tool } from 'ai';
import OpenAI from 'openai';
import * as z from 'zod';

/** `door` is the gateway's /llm. It resolves to the last answer. */
type Loop = (door: string, apiKey: string, headers: Record<string, string>) => Promise<string>;

const ASK = { role: 'user', content: 'Weather in Oslo?' } as const;
const AGAIN = { role: 'user', content: 'Are you sure?' } as const;
const parameters = { type: 'object' as const, properties: { city: { type: 'string' } } };

const chat: Loop = async (door, apiKey, defaultHeaders) => {
  const client = new OpenAI({ baseURL: `${door}/gpt`, apiKey, defaultHeaders });
  const messages: any[] = [ASK];
  const tools = [{ type: 'function' as const, function: { name: 'weather', parameters } }];
  async function step() {
    const message = await client.chat.completions
      .stream({ model: 'gpt-5', messages, tools })
      .finalMessage();
    messages.push(message);
    return message;
  }
  const { tool_calls } = await step();
  messages.push({ role: 'tool', tool_call_id: tool_calls![0]!.id, content: 'snow' });
  await step();
  messages.push(AGAIN);
  return (await step()).content!;
};

const responses: Loop = async (door, apiKey, defaultHeaders) => {
  const client = new OpenAI({ baseURL: `${door}/gpt`, apiKey, defaultHeaders });
  const input: any[] = [ASK];
  const tools = [{ type: 'function' as const, name: 'weather', parameters, strict: false }];
  async function step(): Promise<any> {
    const { output } = await client.responses
      .stream({ model: 'gpt-5', input, tools })
      .finalResponse();
    input.push(...output);
    return output.at(-1);
  }
  const { call_id } = await step();
  input.push({ type: 'function_call_output', call_id, output: 'snow' });
  await step();
  input.push(AGAIN);
  return (await step()).content[0].text;
};

const anthropic: Loop = async (door, apiKey, defaultHeaders) => {
  const client = new Anthropic({
    baseURL: `${door}/claude`,
    apiKey,
    authToken: null,
    defaultHeaders,
  });
  const messages: any[] = [ASK];
  const tools = [{ name: 'weather', input_schema: parameters }];
  async function step(): Promise<any> {
    const { role, content } = await client.messages
      .stream({ model: 'claude', max_tokens: 100, messages, tools })
      .finalMessage();
    messages.push({ role, content });
    return content.at(-1);
  }
  const { id } = await step();
  messages.push({
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: id, content: 'snow' }],
  });
  await step();
  messages.push(AGAIN);
  return (await step()).text;
};

async function aiSdk(model: any) {
  const weather = tool({
    inputSchema: z.object({ city: z.string() }),
    execute: async () => 'snow',
  });
  const settings = { model, tools: { weather }, stopWhen: stepCountIs(3), maxOutputTokens: 100 };
  const said = await streamText({ ...settings, messages: [ASK] }).responseMessages;
  return streamText({ ...settings, messages: [ASK, ...said, AGAIN] }).text;
}

export const LOOPS: Record<string, Loop> = {
  "OpenAI's SDK, chat": chat,
  "OpenAI's SDK, Responses": responses,
  "Anthropic's SDK": anthropic,
  'the AI SDK, chat': (door, apiKey, headers) =>
    aiSdk(createOpenAI({ baseURL: `${door}/gpt`, apiKey, headers }).chat('gpt-5')),
  'the AI SDK, Responses': (door, apiKey, headers) =>
    aiSdk(createOpenAI({ baseURL: `${door}/gpt`, apiKey, headers }).responses('gpt-5')),
  'the AI SDK, Anthropic': (door, apiKey, headers) =>
    aiSdk(createAnthropic({ baseURL: `${door}/claude/v1`, apiKey, headers })('claude-sonnet-4-5')),
};
