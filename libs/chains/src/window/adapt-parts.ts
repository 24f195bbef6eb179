import { isObject, type JsonObject, type Patch, type ProviderFormat } from '@hintgate/protocol';
import { standIns } from '../formats/convert';
import { FORMATS } from '../formats/formats';
import { isUploaded } from '../formats/stand-ins';
import { vendorOf } from '../formats/vendors';
import {
  isBlank,
  isMedia,
  isReasoning,
  partsOf,
  textPart,
  type CallPart,
  type Part,
} from '../parts';
import { mayFollowResult } from './adapt-results';
import { parseArguments } from './arguments';
import { isInFormat, isOwn, type ProviderTarget, type Target } from './target';
import { wellFormed, type Member } from './turns';

export type Report = (kind: string, message: string) => void;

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

/** Fields that say something to a model, as against those that only steer a provider. */
const TELLING_FIELD =
  /^(namespace|toolset_name|citations|annotations|title|context|videoMetadata|audio|output_config)$/;

function reportFields(patch: Patch | undefined, report: Report): void {
  for (const [path, value] of patch ?? []) {
    const field = path.at(-1) ?? '';
    if (TELLING_FIELD.test(field) && value && (value as unknown[]).length !== 0)
      report('field_dropped', `This format has no place for its \`${field}\`.`);
  }
}

/** What the parts of one window know of each other. */
export interface Surroundings {
  target: ProviderTarget;
  /** The calls that the provider runs, as far as they are in the window so far. */
  started: Set<string>;
  /** Something before this point was left out or changed. */
  hasGap: boolean;
  /** The step had reasoning. */
  hadReasoning: boolean;
}

/** The part as its own format takes it here, or undefined if it must be converted. */
function inOwnFormat(part: Part, { entry }: Member, around: Surroundings): Part | undefined {
  const { target, started } = around;
  const format = FORMATS[target.format];
  const vendor = vendorOf(target.format, target.model);
  const kept = isOwn(entry, target)
    ? part
    : format.forOtherModel(part, {
        lostReasoning: around.hadReasoning,
        isSameVendor: vendor !== 'other' && vendor === vendorOf(target.format, entry.traits.model),
      });
  if (part.type === 'call' && part.id) started.add(part.id);
  if (part.type !== 'native') return kept;
  const { starts, continues, ends } = format.link?.(part.value) ?? {};
  const needed = ends ?? continues;
  const isStray = around.hasGap && needed !== undefined && !started.has(needed);
  if (!kept || isStray) {
    around.hasGap = true;
    return undefined;
  }
  if (starts) started.add(starts);
  return kept;
}

/** The part in terms that every format has. */
function inAnyFormat(part: Part, { entry, body }: Member, target: Target, report: Report): Part[] {
  // An object that was measured without its stand-ins has no room for them in a budget.
  const hasRoom =
    entry.traits.converted !== undefined || target.unbudgeted || isInFormat(entry, target);
  const others = hasRoom ? standIns(part, body.native?.format) : undefined;
  if (others?.length) {
    report('part_converted', 'A part that this format lacks was written as text or media.');
    return others;
  }
  if (part.type === 'native') {
    report('part_dropped', 'A part that only its own format can hold was left out.');
    return [];
  }
  reportFields(part.native, report);
  return [{ ...part, native: undefined }];
}

/** The parts of one object that the format can hold. */
export function adaptParts(member: Member, around: Surroundings, report: Report): Part[] {
  const { entry, body, unbound } = member;
  const { target } = around;
  const { format } = target;
  const own = isOwn(entry, target);
  if (body.reasoning && (!own || unbound)) {
    const why = own ? 'what preceded it has changed' : 'another model or format produced it';
    report('reasoning_dropped', `Its reasoning was left out: ${why}.`);
  }
  if (!own) reportFields(body.native?.patch, report);

  function fitted(part: Part, isAsGiven: boolean): Part | Part[] {
    if (part.type === 'call') return adaptCall(part, format, own, report);
    if (isBlank(part) && !(own && keepsBlank(part, format))) {
      report('empty_text', 'Empty text was left out.');
      return [];
    }
    if (!isMedia(part) || isAsGiven) return part;
    const isCarried =
      FORMATS[format].carries(part, entry.role) ||
      (entry.role === 'tool' && mayFollowResult(part, target));
    if (isCarried && !isUploaded(part)) return part;
    report(
      'part_dropped',
      `This format cannot hold that ${part.type} there, so a note stands in for it.`,
    );
    return textPart(`[${part.type} left out]`);
  }

  const parts = partsOf(body).flatMap((part): Part | Part[] => {
    if (part.type === 'reasoning') return own && !unbound ? part : [];
    const kept = isInFormat(entry, target) ? inOwnFormat(part, member, around) : undefined;
    if (kept) return fitted(kept, true);
    return inAnyFormat(part, member, target, report).flatMap((each) => fitted(each, false));
  });
  const isSaidInFields = own && partsOf(body).every(isBlank);
  const lost =
    !entry.traits.empty &&
    !isSaidInFields &&
    parts.every((part) => isReasoning(part) || isBlank(part));
  return lost && entry.role !== 'system' ? [...parts, textPart('[content left out]')] : parts;
}
