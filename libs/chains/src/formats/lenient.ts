// For reading what is kept whatever its shape: a provider's own items, and agents' bookkeeping.
import { isObject } from '@hintgate/protocol';

export const fieldsOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});

export const objectsIn = (value: unknown): Record<string, unknown>[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

export const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined;
