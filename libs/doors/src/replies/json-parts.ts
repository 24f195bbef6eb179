import { Pace } from '@hintgate/text/pace';

/** About how many characters of JSON are written in one go. */
const PART_CHARS = 256 * 1024;

/** What a value costs to write, whatever its length, counted in characters. */
const VALUE_COST = 16;

/** What is left of `room` after `value`. It stops counting below zero. */
function roomAfter(value: unknown, room: number): number {
  let left = room - VALUE_COST;
  if (typeof value === 'string') return left - value.length;
  if (typeof value !== 'object' || value === null) return left;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && left >= 0; at++) left = roomAfter(value[at], left);
    return left;
  }
  for (const key in value) {
    if (left < 0) break;
    left = roomAfter(value[key as keyof object], left - key.length);
  }
  return left;
}

/** Whether JSON.stringify writes it within a few milliseconds. */
export const isSmall = (value: unknown): boolean => roomAfter(value, PART_CHARS) >= 0;

function* piecesOf(value: unknown): Generator<string> {
  if (isSmall(value)) yield JSON.stringify(value) ?? 'null';
  else if (typeof value === 'string') {
    yield '"';
    for (let start = 0, end = 0; start < value.length; start = end) {
      end = start + PART_CHARS;
      const splitsPair = (value.codePointAt(end - 1) ?? 0) > 0xffff;
      if (splitsPair) end++;
      yield JSON.stringify(value.slice(start, end)).slice(1, -1);
    }
    yield '"';
  } else if (Array.isArray(value)) {
    for (const [index, entry] of value.entries()) {
      yield index === 0 ? '[' : ',';
      yield* piecesOf(entry);
    }
    yield ']';
  } else {
    const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
    yield '{';
    for (const [index, [key, field]] of fields.entries()) {
      if (index > 0) yield ',';
      yield* piecesOf(key);
      yield ':';
      yield* piecesOf(field);
    }
    yield '}';
  }
}

/** The JSON of a large value, written while other requests run. */
export async function jsonParts(value: unknown): Promise<Buffer[]> {
  const parts: Buffer[] = [];
  const pace = new Pace();
  let text = '';
  for (const piece of piecesOf(value)) {
    text += piece;
    if (text.length >= PART_CHARS) {
      parts.push(Buffer.from(text));
      text = '';
    }
    if (pace.due) await pace.pause();
  }
  return [...parts, Buffer.from(text)];
}
