import type { Json } from '@hintgate/protocol';
import { isSafeNumber, parse } from 'lossless-json';

const LONG_NUMBER = /\d[\d.]{15}|\d[eE][+-]?\d{3}/;

/** Parses JSON. A number that a double cannot hold exactly becomes a string of its digits. */
export function parseExactJson(text: string): Json {
  if (!LONG_NUMBER.test(text)) return JSON.parse(text) as Json;
  return parse(text, null, {
    parseNumber: (digits) => (isSafeNumber(digits) ? Number(digits) : digits),
    onDuplicateKey: ({ newValue }) => newValue,
  }) as Json;
}
