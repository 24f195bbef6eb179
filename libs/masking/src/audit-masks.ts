import type { Dialect, SourceInfo } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { SQLITE } from '@hintgate/sql/dialects';
import { LRUCache } from 'lru-cache';
import { maskOfKind, maskText } from './mask';
import { maskSql } from './mask-sql';
import type { StoredObjects } from './origins/statement-origins';
import { UNSEEN_TABLE, UNTRACED } from './origins/value';

export const QUERY_CHARS = 16_000;
const QUESTION_CHARS = 2000;
const SHAPE_CHARS = 1000;

/** Without these, every dialect finds the same literals, and none of them names a column. */
export const NOT_PLAIN = /["`[#$\\]|''|--|\/\*|->|>>/;
const LITERAL = /'[^']*'?|\d+(?:\.\d+)*[a-z]?/gi;
/** Masked beside any sensitive column, and nowhere else. */
const PROBE = '111111';

const ALL_UNSEEN: StoredObjects = { table: () => UNSEEN_TABLE, routine: () => [UNTRACED] };

export interface AuditMasks {
  question: (text: string) => string;
  query: (sql: string) => string;
  /** For a call that was refused before any catalogue could say what its tables hold. */
  unseenQuery: (sql: string) => string;
}

/** A statement is logged though it fails, as it does where a value is in double quotes by mistake. */
export const lenient = (dialect: Dialect): Dialect => ({ ...dialect, ambiguousQuotes: ['"'] });

function hasTellingForm(literal: string): boolean {
  if (!literal.startsWith("'")) return literal.length > 8 || Number.isNaN(Number(literal));
  const text = literal.slice(1, -1);
  return !literal.endsWith("'") || maskOfKind('other', text) !== text;
}

/** The statement with a probe for each literal, unless its literals need a closer look. */
function shapeOf(sql: string): string | undefined {
  if (sql.length > SHAPE_CHARS || NOT_PLAIN.test(sql)) return undefined;
  let shape = '';
  let done = (LITERAL.lastIndex = 0);
  for (let found; (found = LITERAL.exec(sql)); done = LITERAL.lastIndex) {
    if (hasTellingForm(found[0])) return undefined;
    shape += sql.slice(done, found.index) + (found[0].startsWith("'") ? `'${PROBE}'` : PROBE);
  }
  return shape + sql.slice(done);
}

/** A refused call names no database, so a statement is masked as each dialect would read it. */
export function auditMasks(sources: Pick<SourceInfo, 'dialect'>[]): AuditMasks {
  const dialects = [...new Set(sources.flatMap(({ dialect }) => dialect ?? []))];
  if (dialects.length === 0) dialects.push(SQLITE);
  const readings = dialects.map(lenient);
  const mask = (sql: string, stored?: StoredObjects): string =>
    readings.reduce((masked, dialect) => maskSql(masked, dialect, [], stored), sql);
  const harmless = new LRUCache<string, boolean>({ max: 1000 });
  return {
    question: (text) => maskText(clip(text, QUESTION_CHARS)),
    unseenQuery: (sql) => mask(clip(sql, QUERY_CHARS), ALL_UNSEEN),
    query(sql) {
      // Masking costs many times the rest of an entry, and look-ups differ only in their literals.
      const shape = shapeOf(sql);
      if (shape === undefined) return mask(clip(sql, QUERY_CHARS));
      let isHarmless = harmless.get(shape);
      if (isHarmless === undefined) harmless.set(shape, (isHarmless = mask(shape) === shape));
      return isHarmless ? sql : mask(sql);
    },
  };
}
