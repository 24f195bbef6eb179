import { Readable } from 'node:stream';
import type { ModelApi } from '../routes';
import { Recorder } from './recorder';

const textOf = (events: unknown[]) =>
  events.map((each) => `data: ${each === '[DONE]' ? each : JSON.stringify(each)}\n\n`).join('');

/** What was stored, and how much had been passed on by then. */
async function record(api: ModelApi, events: unknown[]) {
  let passed = '';
  const kept: { messages: unknown[]; passed: string }[] = [];
  const recorder = new Recorder(api, async (messages) => void kept.push({ messages, passed }));
  for await (const chunk of recorder.stream(Readable.from([Buffer.from(textOf(events))])))
    passed += chunk.toString();
  expect([passed, kept.length]).toEqual([textOf(events), 1]);
  return kept[0]!;
}

const delta = (fields: object) => ({ choices: [{ delta: fields }] });
const FINISH = { choices: [{ finish_reason: 'stop' }] };

test('only the closing event waits for the store', async () => {
  const events = [delta({ content: 'Hi' }), FINISH];
  expect(await record('openai', [...events, '[DONE]'])).toEqual({
    messages: [{ role: 'assistant', content: 'Hi' }],
    passed: textOf(events),
  });
});

test.each([0, undefined])('calls that all have the index %s stay apart', async (index) => {
  const pieces = ['a', 'b'].flatMap((id) => [
    { index, id, function: { name: 'look', arguments: '{' } },
    { index, function: { arguments: '}' } },
  ]);
  const events = pieces.map((piece) => delta({ tool_calls: [piece] }));
  expect((await record('openai', [...events, FINISH])).messages).toMatchObject([
    { tool_calls: ['a', 'b'].map((id) => ({ id, function: { name: 'look', arguments: '{}' } })) },
  ]);
});

test.each([
  ['max_tokens', 1],
  ['tool_use', 0],
])(
  "of a reply that ends within a call's input for %s, %i is stored",
  async (stop_reason, count) => {
    const { messages } = await record('anthropic', [
      { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', input: {} } },
      { type: 'content_block_delta', index: 0, delta: { partial_json: '{"path": "a' } },
      { type: 'message_delta', delta: { stop_reason } },
      { type: 'message_stop' },
    ]);
    expect(messages).toHaveLength(count);
  },
);
