import {
  contextObjectSchema,
  isObject,
  type Body,
  type ContextObject,
  type Entry,
  type Role,
} from '@hintgate/protocol';
import * as z from 'zod';
import { checked, InvalidMessage } from './input';
import { locationOf } from './media';
import { contentPartOf } from './openai';

const bodyFields = contextObjectSchema
  .pick({
    role: true,
    content: true,
    name: true,
    tool_calls: true,
    tool_call_id: true,
    is_error: true,
    reasoning: true,
    native: true,
  })
  .extend({ parent_id: z.unknown().optional(), created_at: z.unknown().optional() });

function tidyCall(call: unknown): unknown {
  if (!isObject(call)) return call;
  const { type: _type, function: nested, ...rest } = call;
  return { arguments: {}, ...rest, ...(isObject(nested) ? nested : {}) };
}

function tidyPart(part: unknown): unknown {
  if (!isObject(part)) return part;
  if (part.type === 'image_url') return contentPartOf(part);
  if (part.type !== 'image' && part.type !== 'file') return part;
  const { url, ...rest } = part;
  if (url === undefined && !part.data)
    throw new InvalidMessage(`a part of type ${part.type} needs \`url\` or \`data\``);
  return typeof url === 'string' ? { ...rest, ...locationOf(url) } : part;
}

function tidyContent(content: unknown): unknown {
  return Array.isArray(content) ? content.map(tidyPart) : content;
}

/** A `json` result is parsed when it is written back, so its text must still be JSON. */
function checkShape({ native, content }: Body): void {
  if (native?.shape !== 'json') return;
  const text =
    typeof content === 'string'
      ? content
      : content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  try {
    JSON.parse(text);
  } catch {
    throw new InvalidMessage('content is no longer JSON, as `native` says it is: remove `native`');
  }
}

/** Reads our own format. It also takes OpenAI's spelling of calls and images, and null for none. */
export function readObject(given: unknown): { role: Role; body: Body } {
  if (!isObject(given)) throw new InvalidMessage('expected an object such as {role, content}');
  const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const { role: givenRole, content, tool_calls, reasoning } = fields;
  if (!('content' in given) && !tool_calls && !reasoning)
    throw new InvalidMessage('content is missing');
  const {
    role,
    parent_id: _parent,
    created_at: _time,
    ...body
  } = checked(bodyFields, {
    ...fields,
    content:
      givenRole === 'tool' && isObject(content)
        ? JSON.stringify(content)
        : tidyContent(content ?? ''),
    tool_calls: Array.isArray(tool_calls) ? tool_calls.map(tidyCall) : tool_calls,
    reasoning: typeof reasoning === 'string' ? [{ text: reasoning }] : reasoning,
  });
  checkShape(body);
  return { role, body };
}

export function objectOf(entry: Entry, body: Body): ContextObject {
  const { id, parent_id, role, status, traits } = entry;
  const { metadata = {}, audience, priority, model, origin } = traits;
  const created_at = new Date(entry.created_at).toISOString();
  return {
    id,
    parent_id,
    role,
    ...body,
    status,
    metadata,
    audience,
    priority,
    model,
    origin,
    created_at,
  };
}
