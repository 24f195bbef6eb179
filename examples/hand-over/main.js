// One model plans, and another provider's model takes over. Each SDK only gets another base URL.
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { withGateway } from '../with-gateway.js';
import { RUN_TESTS, startMock } from './mock-providers.js';

const mock = await startMock();
const gateway = {
  config: new URL('hintgate.yaml', import.meta.url),
  prepare: () => ({ GPT_URL: `${mock.url}/v1`, CLAUDE_URL: mock.url }),
};

await withGateway(gateway, async (hintgate, url) => {
  // This gateway has no keys, so any will do.
  const openai = new OpenAI({ baseURL: `${url}/llm/gpt`, apiKey: 'none' });
  const anthropic = new Anthropic({ baseURL: `${url}/llm/claude`, apiKey: 'none' });

  const task = { role: 'user', content: 'I need a function that turns names into URL slugs.' };
  const { response } = await openai.chat.completions
    .create({ model: 'gpt-5', messages: [task] })
    .withResponse();

  // The hand-over is this one header.
  const headers = { 'X-Inherit-From': response.headers.get('X-Chain-Id'), 'X-Chain-Id': 'code' };
  const messages = [{ role: 'user', content: 'Carry out the plan.' }];
  for (;;) {
    const { role, content } = await anthropic.messages.create(
      { model: 'claude-sonnet-4-5', max_tokens: 2000, tools: [RUN_TESTS], messages },
      { headers },
    );
    const results = content
      .filter(({ type }) => type === 'tool_use')
      .map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: '3 passed' }));
    if (results.length === 0) break;
    messages.push({ role, content }, { role: 'user', content: results });
  }

  const { objects } = await hintgate.call('chain.get', { chain_id: 'code' });
  for (const { role, model, content, tool_calls } of objects)
    console.log(`${model ?? role}: ${content || `calls ${tool_calls[0].name}`}`);
});
mock.close();
