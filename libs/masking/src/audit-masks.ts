import type { Dialect, SourceInfo } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { SQLITE } from '@hintgate/sql/dialects';
import { anyOf, escaped } from '@hintgate/sql/patterns';
import { oncePer } from '@hintgate/text/once-per';
import { maskText } from './mask';
import { maskSql } from './mask-sql';
import type { StoredObjects } from './origins/statement-origins';
import { UNSEEN_TABLE, UNTRACED } from './origins/value';
import { skippingHarmlessShapes } from './statement-shape';

export const QUERY_CHARS = 16_000;
const QUESTION_CHARS = 2000;

const ALL_UNSEEN: StoredObjects = { table: () => UNSEEN_TABLE, routine: () => [UNTRACED] };

export interface AuditMasks {
  question: (text: string) => string;
  query: (sql: string) => string;
  /** For one that has been masked in its database's dialect, and may have been meant for another's. */
  maskedQuery: (sql: string) => string;
  /** For a call that was refused before any catalogue could say what its tables hold. */
  unseenQuery: (sql: string) => string;
}

/**
 * A statement is logged though it fails, as it does where a value is in double quotes by mistake,
 * or has a backslash before a quote in a dialect that knows no such escape.
 */
export const lenient = oncePer((dialect: Dialect): Dialect => {
  const { syntax, otherSyntaxes } = dialect;
  const withEscapes = { ...syntax, string: anyOf(escaped("'"), syntax.string) };
  return { ...dialect, ambiguousQuotes: ['"'], otherSyntaxes: [...otherSyntaxes, withEscapes] };
});

/** A refused call names no database, so a statement is masked as each dialect would read it. */
export function auditMasks(sources: Pick<SourceInfo, 'dialect'>[]): AuditMasks {
  const dialects = [...new Set(sources.flatMap(({ dialect }) => dialect ?? []))];
  if (dialects.length === 0) dialects.push(SQLITE);
  const readings = dialects.map(lenient);
  const mask = (sql: string, stored?: StoredObjects): string =>
    readings.reduce((masked, dialect) => maskSql(masked, dialect, [], stored), sql);
  const query = skippingHarmlessShapes((sql) => mask(clip(sql, QUERY_CHARS)));
  return {
    question: (text) => maskText(clip(text, QUESTION_CHARS)),
    unseenQuery: (sql) => mask(clip(sql, QUERY_CHARS), ALL_UNSEEN),
    query,
    maskedQuery: readings.length > 1 ? query : (sql) => sql,
  };
}
