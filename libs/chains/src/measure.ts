import {
  invalidParams,
  LIMITS,
  type Body,
  type Entry,
  type Medium,
  type Outline,
  type Role,
  type Traits,
} from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { countTokensPaced } from '@hintgate/text/tokens';
import { countTokensByWord } from '@hintgate/text/word-tokens';
import { linksOf, standIns } from './formats/convert';
import { locationOf, measureImage } from './formats/media';
import { priceOf } from './formats/media-price';
import { mediumOf } from './formats/media-size';
import { patched } from './formats/patch';
import { isEncoded, isUploaded } from './formats/stand-ins';
import { argumentsText, isBlank, isMedia, isReasoning, partsOf, textOf, type Part } from './parts';

/** What providers add around a message or a call: roles, separators and field names. */
export const FRAME_TOKENS = 4;
const CALL_TOKENS = 10;
/** Enough for a note that stands in for a part that a format cannot hold. */
const NOTE_TOKENS = 16;

/** Encrypted text is about as many tokens as its plain text would be. */
const SEALED_FIELD = /encrypted|signature|fingerprint/i;
const SEALED_CHARS_A_TOKEN = 4;

const LARGE_BODY_BYTES = 10_000;
export const PAGE_BYTES = 32 * 1024 * 1024;

export type TokenCounter = (text: string) => number;

function partTokens(part: Part, count: TokenCounter): number {
  switch (part.type) {
    case 'text':
      return count(part.text);
    case 'reasoning':
      // Encrypted reasoning is about as many tokens as its plain text would be.
      return (
        FRAME_TOKENS +
        Math.max(count(part.text), Math.ceil(JSON.stringify(part.native ?? '').length / 6))
      );
    case 'call':
      return CALL_TOKENS + count(`${part.id ?? ''} ${part.name} ${argumentsText(part)}`);
    default:
      // What these take besides depends on the reader: see `measureVarying`.
      return NOTE_TOKENS;
  }
}

const sum = (parts: Part[], count: TokenCounter): number =>
  parts.reduce((total, part) => total + partTokens(part, count), 0);

/** The tokens of a provider's own JSON, and apart from them the files that are encoded in it. */
function measureOpaque(value: unknown, count: TokenCounter): { tokens: number; files: string[] } {
  const files: string[] = [];
  let sealed = 0;
  const text = JSON.stringify(value, (key, item: unknown) => {
    if (!isEncoded(item)) return item;
    if (SEALED_FIELD.test(key)) sealed += Math.ceil(item.length / SEALED_CHARS_A_TOKEN);
    else files.push(item);
    return undefined;
  });
  return { tokens: sealed + count(text), files };
}

function mediumIn(encoded: string): Medium {
  const file = encoded.startsWith('data:') ? locationOf(encoded) : { data: encoded };
  const type = file.data && measureImage(file.data) ? 'image' : 'file';
  return { ...mediumOf({ type, ...file }), stays: true };
}

/** What depends on the reader: media, and parts that are sent as they came or else converted. */
function measureVarying(
  { native }: Body,
  parts: Part[],
  count: TokenCounter,
): { extras: number; converted?: number; items: Medium[]; texts: string[] } {
  const items: Medium[] = [];
  const texts: string[] = [];
  let extras = 0;
  let converted: number | undefined;
  for (const part of parts) {
    const others = standIns(part, native?.format);
    const media = (others ?? [part]).filter(isMedia);
    const fields = part.type === 'native' && media.some(isUploaded) ? part.value : undefined;
    for (const each of media)
      items.push({ ...mediumOf(each, fields), stays: isUploaded(each) || undefined });
    if (!others) continue;
    converted = (converted ?? 0) + Math.max(0, sum(others, count) + others.length - NOTE_TOKENS);
    texts.push(textOf(others));
    if (part.type !== 'native') continue;
    const { tokens, files } = measureOpaque(part.value, count);
    extras += tokens;
    if (media.length === 0) items.push(...files.map(mediumIn));
  }
  if (native?.format === 'openai') {
    // Servers that imitate OpenAI's put reasoning and the like in fields of their own.
    for (const [[field], value] of native.patch ?? []) {
      if (value) extras += measureOpaque(value, count).tokens;
      if (value && field === 'audio') items.push({ kind: 'audio', stays: true });
    }
  }
  return { extras, converted, items, texts };
}

/** A spoken reply and a change of settings are whole messages, though they have no content. */
function speaksInFields({ native }: Body): boolean {
  const { audio, output_config } = patched({}, native?.patch);
  return Boolean(audio ?? output_config);
}

export type Measure = Pick<Outline, 'tokens'> & {
  traits: Pick<
    Traits,
    | 'format'
    | 'calls'
    | 'reasoning'
    | 'extras'
    | 'converted'
    | 'media'
    | 'awaits'
    | 'unfinished'
    | 'summarizes'
    | 'escapes'
    | 'bytes'
    | 'empty'
  >;
};

/** All that a window needs to know of a body without reading it. */
export function measure(
  role: Role,
  body: Body,
  count: TokenCounter = countTokensByWord,
  json = JSON.stringify(body),
): Measure {
  const bytes = Buffer.byteLength(json);
  if (bytes > LIMITS.messageBytes) {
    throw invalidParams(
      'message_too_large',
      `A message of ${bytes} bytes is over the limit of ${LIMITS.messageBytes}. Split it, or give a URL for its files.`,
    );
  }
  const parts = partsOf(body);
  const said = parts.filter((part) => !isReasoning(part));
  const isWordless = said.every(isBlank);
  const empty = isWordless && !speaksInFields(body);
  const { extras, converted, items, texts } = measureVarying(body, said, count);
  const mediaTokens = items.reduce((total, medium) => total + priceOf(medium, 'openai'), 0);
  const { awaits } = linksOf(body);
  const [first] = parts;
  // A result's media may have to follow it, in a turn that says where it is from.
  const resultFrame = role === 'tool' ? CALL_TOKENS + items.length * NOTE_TOKENS : 0;
  const labels = `${body.name ?? ''} ${body.tool_call_id ?? ''}`.trim();
  const content =
    sum(said, count) + Math.max(0, said.length - 1) + (isWordless && !empty ? NOTE_TOKENS : 0);
  const text = role === 'tool' ? [textOf(parts), ...texts].join('\n') : '';
  const escaped = /["\\\n\r\t]/.test(text)
    ? count(JSON.stringify(text)) - content - (converted ?? 0)
    : 0;
  return {
    tokens: FRAME_TOKENS + content + mediaTokens + (labels ? count(labels) : 0) + resultFrame,
    traits: {
      format: body.native?.format,
      calls: body.tool_calls?.length
        ? body.tool_calls.map(({ id, name }) => ({ id, name }))
        : undefined,
      reasoning: sum(parts.filter(isReasoning), count) || undefined,
      extras: extras || undefined,
      converted,
      media: items.length > 0 ? { tokens: mediaTokens, items } : undefined,
      awaits: awaits.length > 0 ? awaits : undefined,
      unfinished: body.native?.unfinished || undefined,
      summarizes: (first?.type === 'native' && first.value.type === 'compaction') || undefined,
      escapes: escaped > 0 ? escaped : undefined,
      bytes: bytes > LARGE_BODY_BYTES ? bytes : undefined,
      empty: empty || undefined,
    },
  };
}

/** Does the counting that `measure` needs for a large body, without holding up other requests. */
export async function countAhead(
  role: Role,
  body: Body,
  pace: Pace,
  json?: string,
): Promise<TokenCounter> {
  const counts = new Map<string, number>();
  const texts: string[] = [];
  // This first measuring only learns which texts there are to count.
  if (pace.due) await pace.pause();
  measure(role, body, (text) => texts.push(text), json);
  for (const text of texts)
    counts.set(text, await countTokensPaced(text, pace, { count: countTokensByWord }));
  if (pace.due) await pace.pause();
  return (text) => counts.get(text) ?? countTokensByWord(text);
}

/** The first of these objects, as many as may be in memory at once with their bodies. */
export function withinBytes(entries: Entry[], limit = PAGE_BYTES): Entry[] {
  let bytes = 0;
  return entries.filter(
    ({ traits, outlineBytes = 0 }) => (bytes += (traits.bytes ?? 0) + outlineBytes) <= limit,
  );
}
