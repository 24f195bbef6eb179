import type { Origin } from '@hintgate/protocol';
import type { TokenRange } from '@hintgate/sql/statement';

/**
 * A value in a statement, with the values that it is made from. Inputs are worked out on demand,
 * since a recursive query makes a value from itself.
 */
export interface Value {
  origins?: Origin[];
  inputs?: () => Value[];
  /** Its inputs are joined into one, and are not alternatives for each other. */
  mixes?: boolean;
  /** Where the statement writes it. */
  range?: TokenRange;
}

/** The columns of a table, a subquery or a function in FROM. */
export interface Relation {
  /** Names are in lower case. An expression without an alias has none. */
  columns: { name: string | undefined; value: Value }[];
  /** Present where `columns` may be incomplete or out of order: what other columns may hold. */
  unlisted?: Value[];
  /** It has columns of a table that the catalogue lacks, so any of them may be a secret. */
  isUnknown?: boolean;
}

export const namedOrigin = (name: string): Origin => ({ name });

/** It stands for whatever cannot be traced, and is masked as a password is. */
export const UNTRACED: Origin = { name: 'password', isMixed: true };

/** A table that the gateway does not know may be a view of anything. */
export const UNSEEN_TABLE: Relation = { columns: [], unlisted: [{ origins: [UNTRACED] }] };

/** The engines' own tables, which no catalogue lists, and whose columns go by their true names. */
export const isSystemTable = (path: string[]): boolean =>
  /(?:^|\.)(?:information_schema\.|pg_|sqlite_|dual$)/i.test(path.join('.'));

export const mixtureOf = (values: Value[]): Value => ({ inputs: () => values, mixes: true });

export const valuesIn = ({ columns, unlisted = [] }: Relation): Value[] => [
  ...columns.map(({ value }) => value),
  ...unlisted,
];

export function wholeRowOf(relation: Relation): Value {
  return { ...mixtureOf(valuesIn(relation)), origins: relation.isUnknown ? [UNTRACED] : [] };
}

/** The relation under a list of column names, as in `users u(a, b)`. */
export function renamed(relation: Relation, aliases: string[]): Relation {
  if (aliases.length === 0) return relation;
  const row = wholeRowOf(relation);
  const columns = aliases.map((alias, at) => ({
    name: alias.toLowerCase(),
    value: relation.unlisted ? row : (relation.columns[at]?.value ?? row),
  }));
  const rest = relation.columns.slice(relation.unlisted ? 0 : aliases.length);
  return { ...relation, columns: [...columns, ...rest] };
}

/** What a name may stand for in a relation, and whether it is known to be one of its columns. */
export function lookUp(relation: Relation, written: string): { values: Value[]; found: boolean } {
  const valuesOf = (wanted: string | undefined): Value[] =>
    relation.columns.filter(({ name }) => name === wanted).map(({ value }) => value);
  const name = written.toLowerCase();
  const exact = valuesOf(name);
  if (exact.length > 0 && !relation.unlisted) return { values: exact, found: true };
  // The second column of one name is called `name:1` or `name_2`.
  const named = exact.length > 0 ? exact : valuesOf(name.replace(/[:_]\d+$/, ''));
  const unlisted = relation.unlisted ?? [];
  if (exact.length > 0) return { values: [...named, ...unlisted], found: true };
  const byName = relation.unlisted ? [{ origins: [namedOrigin(written)] }] : [];
  return { values: [...named, ...valuesOf(undefined), ...unlisted, ...byName], found: false };
}

export const distinctOrigins = (origins: Origin[]): Origin[] =>
  origins.length < 2
    ? origins
    : [...new Map(origins.map((origin) => [JSON.stringify(origin), origin])).values()];
