import type { QueryParams } from '@hintgate/protocol';

const MOST_ARGS = 32;
const VALUE_CHARS = 80;
/** Smaller numbers are flags, limits and offsets. */
const LEAST_NUMBER = 100;

const isLookUp = (value: unknown): value is string | number =>
  typeof value === 'string'
    ? value.length <= VALUE_CHARS
    : typeof value === 'number' && value >= LEAST_NUMBER;

/** The args by which a query can be found again, by their name or their place from 0. */
export function boundValues(args: QueryParams['args']): Map<string, string> | undefined {
  if (!args) return undefined;
  const found = new Map<string, string>();
  for (const [key, value] of Object.entries(args)) {
    if (isLookUp(value) && key.length <= VALUE_CHARS) found.set(key, String(value));
    if (found.size === MOST_ARGS) break;
  }
  return found;
}
