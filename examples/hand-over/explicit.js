// A general model hands a task to a code model, and takes its result back.
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { withGateway } from '../with-gateway.js';
import { RUN_TESTS, startMock } from './mock-providers.js';

const GENERAL = 'gpt-5';
const CODER = 'claude-sonnet-4-5';

// For the real providers, remove the mock and give these two clients no options.
const mock = await startMock();
const openai = new OpenAI({ baseURL: `${mock.url}/v1`, apiKey: 'mock' });
const anthropic = new Anthropic({ baseURL: mock.url, apiKey: 'mock' });

async function askGeneral(hintgate, chain_id) {
  const view = { chain_id, format: 'openai', model: GENERAL };
  const { request } = await hintgate.call('chain.render', {
    ...view,
    max_tokens: 8000,
    continue_with: 'Report back to me.',
  });
  const { choices } = await openai.chat.completions.create({ model: GENERAL, ...request });
  await hintgate.call('chain.append', { ...view, messages: [choices[0].message] });
}

/** Runs the code model's tool loop, and returns the id of its last answer. */
async function askCoder(hintgate, chain_id) {
  const view = { chain_id, format: 'anthropic', model: CODER };
  for (;;) {
    const { request, input_digest } = await hintgate.call('chain.render', {
      ...view,
      capability: 'code',
      max_tokens: 8000,
    });
    const { role, content } = await anthropic.messages.create({
      model: CODER,
      max_tokens: 2000,
      tools: [RUN_TESTS],
      ...request,
    });
    const { head } = await hintgate.call('chain.append', {
      ...view,
      input_digest,
      messages: [{ role, content }],
    });

    const calls = content.filter(({ type }) => type === 'tool_use');
    if (calls.length === 0) return head;
    const results = calls.map(({ id }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: '3 passed',
    }));
    await hintgate.call('chain.append', {
      ...view,
      messages: [{ role: 'user', content: results }],
    });
  }
}

await withGateway({ config: new URL('explicit.yaml', import.meta.url) }, async (hintgate) => {
  const { chain_id } = await hintgate.call('chain.create', { metadata: { example: 'hand-over' } });
  await hintgate.call('chain.append', {
    chain_id,
    messages: [
      { role: 'system', content: 'You help an online shop.', status: 'locked' },
      { role: 'system', content: 'Plan, and leave all code to others.', audience: [GENERAL] },
      { role: 'system', content: 'Write tested JavaScript.', audience: ['code'] },
      { role: 'user', content: 'I need a function that turns product names into URL slugs.' },
    ],
  });
  await askGeneral(hintgate, chain_id);

  // The subtask inherits the conversation, and its tool loop stays out of the main chain.
  const subtask = await hintgate.call('chain.fork', { chain_id });
  await hintgate.call('chain.append', {
    ...subtask,
    messages: [{ role: 'user', content: 'Carry out the plan.' }],
  });
  const answer = await askCoder(hintgate, subtask.chain_id);

  await hintgate.call('chain.inject', { chain_id, from_chain_id: subtask.chain_id, ids: [answer] });
  await askGeneral(hintgate, chain_id);

  const { objects } = await hintgate.call('chain.get', { chain_id });
  for (const { role, model, origin, content } of objects) {
    console.log(`${model ?? role}${origin ? ' (injected)' : ''}: ${content}`);
  }
});
mock.close();
