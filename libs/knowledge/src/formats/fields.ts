// Other tools' formats change between releases and have many keys, so they are read leniently:
// what is absent, or has another shape, is passed over.
import { isObject } from '@hintgate/protocol';

export type Fields = Record<string, unknown>;

/** The file and line at which one of its mappings is written. */
export type Locate = (fields: Fields) => string;

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

/** The mappings in a list, or among the values of a mapping. */
export const membersOf = (value: unknown): Fields[] =>
  (Array.isArray(value) ? value : Object.values(fieldsOf(value))).filter(isObject);

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value).trim() || undefined
    : undefined;

export const textsOf = (value: unknown): string[] =>
  [value].flat().flatMap((one) => textOf(one) ?? []);

/** The parts that are there, as sentences. */
export function sentences(...parts: (string | undefined | false)[]): string | undefined {
  const present = parts.filter((part): part is string => Boolean(part));
  const closed = present.map((part, at) =>
    at === present.length - 1 || /[.!?。]$/.test(part) ? part : `${part}.`,
  );
  return closed.join(' ') || undefined;
}

/** The column that an expression is, if it is no more than one. */
export const columnIn = (expression: string): string | undefined =>
  /^(?:[\p{L}_][\p{L}\p{N}_$]*\.)?(?:"([^"]+)"|([\p{L}_][\p{L}\p{N}_$]*))$/u
    .exec(expression)
    ?.slice(1)
    .find(Boolean);

/** A join as the knowledge file writes it. */
export function joinText(child: string, columns: string[], parent: string, keys: string[]): string {
  const quoted = (name: string): string => (/^[\w.]+$|"/.test(name) ? name : `"${name}"`);
  const side = (table: string, column = ''): string =>
    `${table.split('.').map(quoted).join('.')}.${quoted(column)}`;
  return columns
    .map((column, at) => `${side(child, column)} = ${side(parent, keys[at])}`)
    .join(' AND ');
}

const AGGREGATES: Record<string, (expression: string) => string> = {
  average: (expression) => `AVG(${expression})`,
  count_distinct: (expression) => `COUNT(DISTINCT ${expression})`,
  sum_boolean: (expression) => `SUM(CASE WHEN ${expression} THEN 1 ELSE 0 END)`,
};

export const aggregated = (name: string, expression: string): string =>
  AGGREGATES[name.toLowerCase()]?.(expression) ?? `${name.toUpperCase()}(${expression})`;
