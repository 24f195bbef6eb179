import type { Dialect } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { maskText } from '@hintgate/text/mask';
import { maskSql } from '@hintgate/text/mask-sql';
import { LRUCache } from 'lru-cache';

const QUERY_CHARS = 16_000;
const QUESTION_CHARS = 2000;

/** A statement with none of these has no literals but numbers too short to have a telling form. */
const BEYOND_SHORT_NUMBERS = /['"`[#$]|--|\/\*|\d(?:[a-z]|[\d.]{8})/i;

export interface AuditMasks {
  question: (text: string) => string;
  query: (sql: string) => string;
}

/** A refused call names no database, so its statement is masked as each dialect would read it. */
export function auditMasks(dialects: Dialect[]): AuditMasks {
  const mask = (sql: string): string =>
    dialects.reduce((masked, dialect) => maskSql(masked, dialect, []), sql);
  const harmless = new LRUCache<string, boolean>({
    max: 1000,
    memoMethod: (shape) => mask(shape) === shape,
  });
  return {
    question: (text) => maskText(clip(text, QUESTION_CHARS)),
    query(sql) {
      if (sql.length > 1000 || BEYOND_SHORT_NUMBERS.test(sql)) return mask(clip(sql, QUERY_CHARS));
      // Masking costs several times the rest of an entry, and look-ups differ only in their digits.
      return harmless.memo(sql.replace(/\d/g, '1')) ? sql : mask(sql);
    },
  };
}
