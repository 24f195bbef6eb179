import type {
  IncomingHttpHeaders,
  IncomingMessage,
  RequestListener,
  ServerResponse,
} from 'node:http';
import { text } from 'node:stream/consumers';
import { problemsIn } from '../chains/validate';
import { mockHttp } from '../support/mock-http';
import { eventText, REPLIES, type MockReply } from './mock-replies';

export const PROVIDER_KEY = 'sk-provider-0123456789abcdef';
export const ANSWER = 'It snows in Oslo ❄';

/** The roles that a tool loop and one more question leave in a chain. */
export const LOOP_ROLES = ['user', 'assistant', 'tool', 'assistant', 'user', 'assistant'];

export type Api = keyof typeof REPLIES;

const APIS: Record<string, Api> = {
  '/v1/chat/completions': 'openai',
  '/v1/responses': 'openai-responses',
  '/v1/messages': 'anthropic',
};

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  text: string;
  body: any;
  /** The text of the reply. */
  sent?: string;
}

type Script = (response: ServerResponse, reply: MockReply) => unknown;

export const EVENT_STREAM = { 'content-type': 'text/event-stream; charset=utf-8' };

/**
 * Stands in for OpenAI and Anthropic, and refuses what they are known to refuse. Given tools, it
 * calls `tool` once and then answers.
 */
export async function mockProvider(tool = { name: 'weather', arguments: '{"city": "Oslo"}' }) {
  const received: Received[] = [];
  const scripts: Script[] = [];
  /** The Responses items that it has produced, which a request may refer to. */
  const items = new Map<string, unknown>();
  let turns = 0;

  function conversationOf(api: Api, body: any) {
    // OpenAI takes null for no calls, as its Python SDK sends.
    if (api !== 'openai-responses')
      return body.messages.map((each: any) =>
        each.tool_calls === null ? { ...each, tool_calls: undefined } : each,
      );
    if (typeof body.input === 'string') return [{ role: 'user', content: body.input }];
    return body.input.map((item: any) =>
      item.type === 'item_reference' ? items.get(item.id) : item,
    );
  }

  function problemsOf(api: Api, { headers, body, text: json }: Received) {
    const messages = conversationOf(api, body);
    // Anthropic takes a system message after the last user turn, as Claude Code sends.
    const spoken =
      api === 'anthropic' && messages.at(-1)?.role === 'system' ? messages.slice(0, -1) : messages;
    const problems = problemsIn(api, { system: body.system, messages: spoken, input: spoken });
    if (api !== 'anthropic') return problems;
    if (!headers['anthropic-version'] || !body.max_tokens)
      problems.push('no version or max_tokens');
    if (json.split(/"cache_control": ?\{/).length > 5) problems.push('too many breakpoints');
    if (/"signature": ?"(?!signed-\d+")/.test(json)) problems.push('a changed signature');
    return problems;
  }

  function answer(request: Received, response: ServerResponse) {
    const { url, headers, body } = request;
    const api = APIS[url.split('?')[0]!];
    const send = (status: number, value: unknown) => {
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end((request.sent = JSON.stringify(value, null, 1)));
    };
    response.setHeader('x-ratelimit-remaining-tokens', '99').setHeader('set-cookie', 'session=1');
    const key = headers['x-api-key'] ?? headers.authorization?.slice('Bearer '.length);
    if (key !== PROVIDER_KEY)
      return send(401, { error: { message: `Incorrect key: ${String(key)}` } });
    if (!api) return send(200, body ? { input_tokens: 100 } : { data: [{ id: 'small' }] });
    const problems = problemsOf(api, request);
    if (problems.length > 0) return send(400, { error: { message: problems.join('; ') } });

    const hasResult = /"tool_call_id"|"function_call_output"|"tool_result"/.test(request.text);
    const calls = JSON.stringify(body.tools ?? []).includes(`"${tool.name}"`) && !hasResult;
    const reply = REPLIES[api]({
      id: String((turns += 1)),
      model: body.model,
      text: ANSWER,
      call: calls ? tool : undefined,
    });
    for (const item of (reply.body as any).output ?? []) items.set(item.id, item);
    const script = scripts.shift();
    if (script) return script(response, reply);
    if (!body.stream) return send(200, reply.body);
    response.writeHead(200, EVENT_STREAM);
    request.sent = reply.events.map(eventText).join('');
    for (const event of reply.events) response.write(eventText(event));
    return response.end();
  }

  async function receive(incoming: IncomingMessage, response: ServerResponse) {
    const json = await text(incoming);
    const request = {
      url: incoming.url!,
      headers: incoming.headers,
      text: json,
      body: json && JSON.parse(json),
    };
    received.push(request);
    await answer(request, response);
  }

  const listener: RequestListener = (incoming, response) =>
    void receive(incoming, response).catch(() => response.destroy());
  const { url } = await mockHttp(listener);
  return {
    url,
    /** To serve it in another way too. */
    listener,
    received,
    last: () => received.at(-1)!,
    /** Has the next valid call answered in another way. */
    next: (script: Script) => void scripts.push(script),
    /** The `providers` of a config. */
    providers: {
      gpt: { format: 'openai', url: `${url}/v1`, key: PROVIDER_KEY },
      claude: { format: 'anthropic', url, key: PROVIDER_KEY },
    },
  };
}

export type MockProvider = Awaited<ReturnType<typeof mockProvider>>;
