import { HintgateError } from '@hintgate/protocol';
import type { Provider } from './settings';

export type ModelApi = 'openai' | 'openai-responses' | 'anthropic';

export interface Route {
  verb: 'GET' | 'POST';
  /** `{id}` stands for a model's name. */
  path: string;
  /** Its name in the audit log, metrics and traces. */
  method: string;
  /** Present where the call is a conversation. Other calls are passed on as they are. */
  api?: ModelApi;
}

/** All that a caller can reach with the provider's key. */
const ROUTES: Record<Provider['format'], Route[]> = {
  openai: [
    { verb: 'POST', path: '/chat/completions', method: 'llm.chat', api: 'openai' },
    { verb: 'POST', path: '/responses', method: 'llm.responses', api: 'openai-responses' },
    { verb: 'POST', path: '/responses/input_tokens', method: 'llm.count_tokens' },
    { verb: 'GET', path: '/models', method: 'llm.models' },
    { verb: 'GET', path: '/models/{id}', method: 'llm.models' },
  ],
  anthropic: [
    { verb: 'POST', path: '/v1/messages', method: 'llm.messages', api: 'anthropic' },
    { verb: 'POST', path: '/v1/messages/count_tokens', method: 'llm.count_tokens' },
    { verb: 'GET', path: '/v1/models', method: 'llm.models' },
    { verb: 'GET', path: '/v1/models/{id}', method: 'llm.models' },
  ],
};

/** One segment, which no server can read as a way to another path. */
const MODEL_ID = /(?<=\/models\/)\w[\w.:@-]{0,255}$/;

const QUERY_NAMES = ['beta', 'limit', 'after_id', 'before_id'];

export function routeOf({ format }: Provider, verb: string, path: string): Route | undefined {
  if (path.includes('{')) return undefined;
  const pattern = path.replace(MODEL_ID, '{id}');
  return ROUTES[format].find((route) => route.verb === verb && route.path === pattern);
}

export function unknownPath(name: string, { format }: Provider): HintgateError {
  const served = ROUTES[format].map(({ verb, path }) => `${verb} ${path}`).join(', ');
  return new HintgateError('not_found', 'path_not_served', `/llm/${name} serves only ${served}.`);
}

export function upstreamUrl(provider: Provider, path: string, query: string): URL {
  const url = new URL(provider.url);
  url.pathname = url.pathname.replace(/\/$/, '') + path;
  for (const [name, value] of new URLSearchParams(query))
    if (QUERY_NAMES.includes(name)) url.searchParams.set(name, value);
  return url;
}
