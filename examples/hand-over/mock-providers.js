// Stands in for OpenAI and Anthropic. Its replies are scripted, and depend on what it is sent.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const CODE = "const slug = (name) => name.toLowerCase().match(/[a-z0-9]+/g).join('-');";
const THINKING = { type: 'thinking', thinking: 'Test it first.', signature: 'signed' };

export const RUN_TESTS = {
  name: 'run_tests',
  description: 'Runs the tests against this code.',
  input_schema: { type: 'object', properties: { code: { type: 'string' } } },
};

function general({ messages }) {
  const sent = JSON.stringify(messages);
  if (/JavaScript|signed|run_tests/.test(sent)) throw new Error("It was sent the coder's view.");
  const content = sent.includes('const slug')
    ? 'The function is written, and its tests pass.'
    : 'Plan: lower the case, keep letters and digits, join with hyphens.';
  return {
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
  };
}

function coder({ system, messages }) {
  const sent = JSON.stringify([system, messages]);
  if (!sent.includes('Plan:') || sent.includes('leave all code'))
    throw new Error('It was sent the wrong view.');
  if (!sent.includes('tool_result')) {
    const call = { type: 'tool_use', id: 'toolu_1', name: 'run_tests', input: { code: CODE } };
    return { role: 'assistant', content: [THINKING, call], stop_reason: 'tool_use' };
  }
  if (!sent.includes(THINKING.signature)) throw new Error('Its thinking did not come back.');
  return { role: 'assistant', content: [{ type: 'text', text: CODE }], stop_reason: 'end_turn' };
}

export async function startMock() {
  const server = createServer((request, response) => {
    const model = request.url.endsWith('/chat/completions') ? general : coder;
    const send = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    json(request)
      .then((body) => send(200, model(body)))
      .catch(({ message }) => send(400, { error: { message } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
