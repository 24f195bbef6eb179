import type { QueryParams } from '@hintgate/protocol';

const MAX_ARGS = 32;
const MAX_VALUE_CHARS = 80;
/** Smaller numbers are flags, limits and offsets. */
const MIN_NUMBER = 100;

const isSearchable = (value: unknown): value is string | number =>
  typeof value === 'string'
    ? value.length <= MAX_VALUE_CHARS
    : typeof value === 'number' && value >= MIN_NUMBER;

/** The args that could help to find a query again, keyed by their name or by their position from 0. */
export function boundValues(args: QueryParams['args']): Map<string, string> | undefined {
  if (!args) return undefined;
  const found = new Map<string, string>();
  for (const [key, value] of Object.entries(args)) {
    if (isSearchable(value) && key.length <= MAX_VALUE_CHARS) found.set(key, String(value));
    if (found.size === MAX_ARGS) break;
  }
  return found;
}
