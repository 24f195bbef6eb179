import { HintgateError, isObject, type Json } from '@hintgate/protocol';
import { parseExactJson } from '@hintgate/text/exact-json';
import * as z from 'zod';

export const selectSetting = z
  .string()
  .optional()
  .describe(
    'The part of the reply to keep: a path such as data.items or results.*.title, or a JSON Pointer.',
  );

export function jsonOrText(text: string): Json {
  try {
    return /^\s*[[{]/.test(text) ? parseExactJson(text) : text;
  } catch {
    return text;
  }
}

function partAt(value: Json | undefined, [key, ...rest]: string[]): Json | undefined {
  if (key === undefined) return value;
  if (typeof value !== 'object' || value === null) return undefined;
  if (key === '*') return Object.values(value).map((entry) => partAt(entry, rest) ?? null);
  return Object.hasOwn(value, key) ? partAt((value as Record<string, Json>)[key], rest) : undefined;
}

/** `path` is keys joined by dots, where `*` is every entry; or a JSON Pointer. */
export function selected(value: Json, path: string | undefined): Json {
  if (path === undefined) return value;
  const keys = path.startsWith('/')
    ? path
        .slice(1)
        .split('/')
        .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    : path
        .replace(/^\$/, '')
        .replaceAll('[]', '[*]')
        .split(/[.[\]]/)
        .filter(Boolean);
  const part = partAt(value, keys);
  if (part !== undefined) return part;
  const has = isObject(value) ? ` It has ${Object.keys(value).slice(0, 10).join(', ')}.` : '';
  throw new HintgateError(
    'not_found',
    'nothing_selected',
    `The reply has nothing at "${path}".${has}`,
  );
}
