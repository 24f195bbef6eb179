import type { IncomingHttpHeaders } from 'node:http';
import type { ModelRequest } from '@hintgate/chains/sync/conversations';
import {
  DEFAULTS,
  idSchema,
  invalidParams,
  isObject,
  LIMITS,
  nameSchema,
} from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { countRecurringText } from '@hintgate/text/tokens';
import * as z from 'zod';
import type { ModelApi } from './routes';
import type { Provider } from './settings';

export type Fields = Record<string, unknown>;

/** Where each API keeps the conversation. */
export const FIELDS: Record<ModelApi, { messages: string; system?: string }> = {
  openai: { messages: 'messages' },
  'openai-responses': { messages: 'input', system: 'instructions' },
  anthropic: { messages: 'messages', system: 'system' },
};

/** The room for a reply whose request sets no limit: this share of the window, up to so many tokens. */
const REPLY_ROOM = { share: 0.125, tokens: 4096 };

/** With these, the provider holds turns that would never reach the chain. */
const KEPT_BY_PROVIDER = ['previous_response_id', 'conversation', 'background'];

const doorHeaders = z.object({
  'X-Chain-Id': idSchema.optional(),
  'X-Scope-Id': nameSchema.default(DEFAULTS.scope),
  'X-Inherit-From': idSchema.optional(),
  'X-Context-Hint': z.string().optional(),
  'X-Max-Tokens': z
    .string()
    .regex(/^[1-9]\d*$/, 'expected a whole number of tokens, such as 32000')
    .transform((digits) => Math.min(Number(digits), LIMITS.maxTokens))
    .optional(),
});

export type DoorHeaders = z.output<typeof doorHeaders>;

export function readHeaders(headers: IncomingHttpHeaders): DoorHeaders {
  const given = Object.keys(doorHeaders.shape).map((name) => {
    const value = headers[name.toLowerCase()];
    // Node reads headers as Latin-1, and a name may be in any script.
    return [name, value ? Buffer.from(String(value), 'latin1').toString() : undefined];
  });
  const { data, error } = doorHeaders.safeParse(Object.fromEntries(given));
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw invalidParams('invalid_header', `${path.join()}: ${message}`);
}

/** What is left of the window for the messages. */
async function budgetOf(body: Fields, window: number): Promise<number | undefined> {
  if (window === Infinity) return undefined;
  const limit = body.max_completion_tokens ?? body.max_output_tokens ?? body.max_tokens;
  const reply = Math.ceil(
    typeof limit === 'number' && limit > 0
      ? limit
      : Math.min(REPLY_ROOM.tokens, window * REPLY_ROOM.share),
  );
  const { tools, functions, response_format, text, output_config } = body;
  const defined = [tools, functions, response_format, text, output_config].filter(Boolean);
  const definitions =
    defined.length > 0 ? await countRecurringText(JSON.stringify(defined), new Pace()) : 0;
  if (window > reply + definitions) return window - reply - definitions;
  throw invalidParams(
    'window_too_small',
    `The tool definitions take ${definitions} tokens and the reply may take ${reply}, which leaves nothing of a window of ${window}. Raise the window, or ask for a shorter reply.`,
  );
}

export async function modelRequestOf(
  format: ModelApi,
  body: unknown,
  headers: DoorHeaders,
  provider: Provider,
): Promise<ModelRequest> {
  if (!isObject(body)) throw invalidParams('invalid_request', 'The body must be a JSON object.');
  const kept = format === 'openai-responses' && KEPT_BY_PROVIDER.find((field) => body[field]);
  if (kept) {
    throw invalidParams(
      'unsupported_parameter',
      `${kept} is not supported, since the chain must see every turn. Leave it out, and send the whole conversation in input.`,
    );
  }
  const fields = FIELDS[format];
  const given = body[fields.messages] ?? [];
  const isText = typeof given === 'string' && format === 'openai-responses';
  const messages = isText ? [{ role: 'user', content: given }] : given;
  if (!Array.isArray(messages))
    throw invalidParams('invalid_request', `${fields.messages} must be a list.`);
  const window = Math.min(headers['X-Max-Tokens'] ?? Infinity, provider.max_tokens ?? Infinity);
  return {
    format,
    messages,
    system: (fields.system && body[fields.system]) || undefined,
    model: nameSchema.safeParse(body.model).data,
    scope: headers['X-Scope-Id'],
    chain: headers['X-Chain-Id'],
    inheritFrom: headers['X-Inherit-From'],
    hints: headers['X-Context-Hint'],
    budget: await budgetOf(body, window),
  };
}
