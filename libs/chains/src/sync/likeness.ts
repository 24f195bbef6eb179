// What two copies of one message have in common, whichever SDK they have been through.
import { isObject, type Body, type Role } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { parseExactJson } from '@hintgate/text/exact-json';
import { patched } from '../formats/patch';
import { withoutDates } from './dates';
import { isCall, isReasoning, partsOf, type CallPart, type Part } from '../parts';

/** The fields of a provider's own parts that say nothing of what was said. */
const INCIDENTAL = /^(cache_control|prompt_cache_breakpoint|providerOptions|status)$/;

/** Longer arguments are compared as they were written, since parsing them cannot pause. */
const PARSED_CHARS = 500_000;

/** The same value with its keys in order, and only the fields that `keeps` accepts. */
function ordered(value: unknown, keeps?: (key: string, item: unknown) => boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => ordered(item, keeps));
  if (!isObject(value)) return value;
  const keys = Object.keys(value).filter((key) => keeps?.(key, value[key]) ?? true);
  return Object.fromEntries(keys.sort().map((key) => [key, ordered(value[key], keeps)]));
}

const isTelling = (key: string, item: unknown): boolean =>
  item !== null && !INCIDENTAL.test(key) && !(Array.isArray(item) && item.length === 0);

/** Frameworks parse a call's arguments, and write them again in their own spacing. */
function argumentsOf({ arguments: given }: CallPart): unknown {
  if (typeof given !== 'string') return ordered(given);
  if (given.length > PARSED_CHARS) return given;
  try {
    return ordered(parseExactJson(given || '{}'));
  } catch {
    return given;
  }
}

function likenessOfParts(role: Role, body: Body, parts: Part[]): string {
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const calls = parts.filter(isCall).map((call) => [call.id, call.name, argumentsOf(call)]);
  // An echo often lacks the reasoning, and the record of tools that the provider ran itself.
  const isReply = role === 'assistant' && (text !== '' || calls.length > 0);
  const others = parts.flatMap((part) => {
    if (part.type === 'image' || part.type === 'file') return [part.data ?? part.url];
    if (isReply) return [];
    if (isReasoning(part)) return [part.text];
    return part.type === 'native' ? [ordered(part.value, isTelling)] : [];
  });
  const likeness = digest([
    role,
    role === 'assistant' ? text.trim() : text,
    calls,
    others,
    role === 'user' ? body.name : undefined,
    body.tool_call_id,
    body.is_error === true,
  ]);
  return role === 'system' ? digest([withoutDates(text), others]) + likeness : likeness;
}

/** A system message's likeness has two halves, and the first ignores dates and times. */
export const differOnlyInDates = (one: string, other: string): boolean =>
  one !== other && other.startsWith(one.slice(0, one.length / 2));

export const likenessOf = (role: Role, body: Body): string =>
  likenessOfParts(role, body, partsOf(body));

/** The id of the Responses item that this part only points to. */
function referenceIn(part: Part): unknown {
  if (part.type !== 'native') return undefined;
  return (part.value.type ?? 'item_reference') === 'item_reference' ? part.value.id : undefined;
}

export const hasReferences = (body: Body): boolean =>
  body.native?.format === 'openai-responses' && partsOf(body).some(referenceIn);

const itemIdOf = (part: Part): unknown =>
  (part.type === 'native' ? part.value : patched({}, part.native)).id;

/** The likeness of an echo, with the items of `original` in place of its references to them. */
export function likenessBeside(role: Role, echo: Body, original: Body): string {
  const originals = partsOf(original);
  const parts = partsOf(echo).flatMap((part) => {
    const id = referenceIn(part);
    const items = id ? originals.filter((each) => itemIdOf(each) === id) : [];
    return items.length > 0 ? items : part;
  });
  return likenessOfParts(role, echo, parts);
}
