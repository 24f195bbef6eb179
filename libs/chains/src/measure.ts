import {
  invalidParams,
  LIMITS,
  type Body,
  type Entry,
  type Outline,
  type Role,
  type Traits,
} from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { countTokensPaced } from '@hintgate/text/tokens';
import { countTokensByWord } from '@hintgate/text/word-tokens';
import { measureImage } from './formats/media';
import {
  argumentsText,
  isBlank,
  isReasoning,
  partsOf,
  textOf,
  type MediaPart,
  type Part,
} from './parts';

/** What providers add around a message or a call: roles, separators and field names. */
export const FRAME_TOKENS = 4;
const CALL_TOKENS = 10;
/** Enough for a note that stands in for a part that a format cannot hold. */
const NOTE_TOKENS = 16;

/** Providers price an image by its area, and scale a large one down to about this many tokens. */
const IMAGE_TOKENS = { least: 260, most: 1600, pixelsEach: 500 };
const FILE_TOKENS = { least: 1600, bytesEach: 30 };

const LARGE_BODY_BYTES = 10_000;
export const PAGE_BYTES = 32 * 1024 * 1024;

export type TokenCounter = (text: string) => number;

function mediaTokens({ type, data = '' }: MediaPart): number {
  if (type === 'file') {
    return Math.max(FILE_TOKENS.least, Math.ceil((data.length * 0.75) / FILE_TOKENS.bytesEach));
  }
  const { least, most, pixelsEach } = IMAGE_TOKENS;
  const size = data ? measureImage(data) : undefined;
  const tokens = size && Math.ceil((size.width * size.height) / pixelsEach);
  return tokens ? Math.min(most, Math.max(least, tokens)) : most;
}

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
    case 'native':
      return NOTE_TOKENS;
    default:
      return mediaTokens(part);
  }
}

const sum = (parts: Part[], count: TokenCounter): number =>
  parts.reduce((total, part) => total + partTokens(part, count), 0);

const ENCODED_FIELDS = /^(data|result|image_url)$/;

/** Audio and images inside a provider's own part are priced as files, not as their base64. */
function opaqueTokens(value: unknown, count: TokenCounter): number {
  let files = 0;
  const text = JSON.stringify(value, (key, item: unknown) => {
    if (
      typeof item !== 'string' ||
      item.length < 1000 ||
      !ENCODED_FIELDS.test(key) ||
      /\s/.test(item)
    )
      return item;
    files += mediaTokens({ type: 'file', data: item });
    return undefined;
  });
  return files + count(text);
}

/** Servers that imitate OpenAI's put reasoning and the like in fields of their own. */
function extrasOf({ native }: Body, parts: Part[], count: TokenCounter): number {
  const fields = native?.format === 'openai' ? (native.patch ?? []).map(([, value]) => value) : [];
  const values = [...fields, ...parts.map((part) => part.type === 'native' && part.value)];
  return values.reduce<number>(
    (total, value) => total + (value ? opaqueTokens(value, count) : 0),
    0,
  );
}

export type Measure = Pick<Outline, 'tokens'> & {
  traits: Pick<Traits, 'format' | 'calls' | 'reasoning' | 'extras' | 'escapes' | 'bytes' | 'empty'>;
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
  const empty = said.every(isBlank);
  const labels = `${body.name ?? ''} ${body.tool_call_id ?? ''}`.trim();
  const content = sum(said, count) + Math.max(0, said.length - 1);
  const text = role === 'tool' ? textOf(parts) : '';
  const escaped = /["\\\n\r\t]/.test(text) ? count(JSON.stringify(text)) - content : 0;
  return {
    tokens:
      FRAME_TOKENS + content + (labels ? count(labels) : 0) + (role === 'tool' ? CALL_TOKENS : 0),
    traits: {
      format: body.native?.format,
      calls: body.tool_calls?.length
        ? body.tool_calls.map(({ id, name }) => ({ id, name }))
        : undefined,
      reasoning: sum(parts.filter(isReasoning), count) || undefined,
      extras: extrasOf(body, parts, count) || undefined,
      escapes: escaped > 0 ? escaped : undefined,
      bytes: bytes > LARGE_BODY_BYTES ? bytes : undefined,
      empty: empty || undefined,
    },
  };
}

/** Does the counting that `measure` needs for a large body, without holding up other requests. */
export async function countAhead(role: Role, body: Body, pace: Pace): Promise<TokenCounter> {
  const counts = new Map<string, number>();
  const texts: string[] = [];
  // This first measuring only learns which texts there are to count.
  measure(role, body, (text) => texts.push(text));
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
