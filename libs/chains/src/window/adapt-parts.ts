import { isObject, type JsonObject, type ProviderFormat } from '@hintgate/protocol';
import { JsonTextReader } from '@hintgate/text/json-reader';
import { FORMATS } from '../formats/formats';
import { isBlank, isReasoning, partsOf, textPart, type CallPart, type Part } from '../parts';
import { isOwn, type Target } from './target';
import { wellFormed, type Member } from './turns';

export type Report = (kind: string, message: string) => void;

/** Undefined unless it is JSON within the limits of a request. A long number keeps its digits. */
function parseArguments(text: string): unknown {
  try {
    return new JsonTextReader().read(text, 1);
  } catch {
    return undefined;
  }
}

const plainName = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, 64);

/**
 * Only OpenAI's chat format names speakers. Its types have no name on a tool message, though many
 * programs send one: it comes back with the whole conversation, and stays out of a window.
 */
export function adaptSpeaker(
  { entry, body }: Member,
  target: Target,
  report: Report,
): string | undefined {
  const { name, tool_call_id } = body;
  if (!name) return undefined;
  const own = isOwn(entry, target);
  if (entry.role === 'tool') {
    if (!own || !tool_call_id) return undefined;
    if (target.unbudgeted) return name;
    report('name', "The tool's name was left out of its result.");
    return undefined;
  }
  const fixed = own && /^[^\s<|\\/>]{1,64}$/.test(name) ? name : plainName(name);
  if (fixed !== name) report('name', `The speaker's name was changed to "${fixed}".`);
  return fixed;
}

function adaptCall(call: CallPart, format: ProviderFormat, own: boolean, report: Report): CallPart {
  const name = own ? call.name : plainName(call.name);
  if (name !== call.name) report('tool_name', `The tool's name was changed to "${name}".`);
  const text = call.arguments;
  if (typeof text !== 'string' || (own && text !== '')) return { ...call, name };
  const parsed = text.trim() ? wellFormed(parseArguments(text)) : {};
  if (isObject(parsed)) {
    return {
      ...call,
      name,
      arguments: FORMATS[format].objectArguments || !text.trim() ? (parsed as JsonObject) : text,
    };
  }
  report(
    'arguments',
    'Arguments that are not a JSON object within the limits were wrapped in one.',
  );
  return { ...call, name, arguments: { arguments: text } };
}

/** Only these formats can be given back the blank text that they produced. */
function keepsBlank(part: Part, format: ProviderFormat): boolean {
  if (format === 'anthropic' || part.type !== 'text') return false;
  return format !== 'gemini' || part.text !== '' || part.native !== undefined;
}

/** The parts of one object that the format can hold. `own` is as `isOwn` says. */
export function adaptParts(
  member: Member,
  format: ProviderFormat,
  own: boolean,
  report: Report,
): Part[] {
  const { entry, body, unbound } = member;
  if (body.reasoning && (!own || unbound)) {
    const why = own ? 'what preceded it has changed' : 'another model or format produced it';
    report('reasoning_dropped', `Its reasoning was left out: ${why}.`);
  }
  const given = partsOf(body);
  const parts = given.flatMap((original): Part | Part[] => {
    if (original.type === 'reasoning') return own && !unbound ? original : [];
    if (original.type === 'native') {
      if (own) return original;
      report('part_dropped', 'A part that only its own format can hold was left out.');
      return [];
    }
    const part = own ? original : { ...original, native: undefined };
    if (part.type === 'call') return adaptCall(part, format, own, report);
    if (part.type === 'text') {
      if (!isBlank(part) || (own && keepsBlank(part, format))) return part;
      report('empty_text', 'Empty text was left out.');
      return [];
    }
    if (own || FORMATS[format].carries(part, entry.role)) return part;
    report(
      'part_dropped',
      `This format cannot hold that ${part.type} there, so a note stands in for it.`,
    );
    return textPart(`[${part.type} left out]`);
  });
  const lost = !entry.traits.empty && parts.every((part) => isReasoning(part) || isBlank(part));
  return lost ? [...parts, textPart('[content left out]')] : parts;
}
