import { codeTokens as codeTokensIn, type SqlToken } from '@hintgate/sql/tokens';
import { SQLITE } from '@hintgate/sql/dialects';

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** SQLite ignores the case of ASCII letters in names, and of no others. */
export const fold = (name: string): string => name.replace(/[A-Z]+/g, (run) => run.toLowerCase());

export const codeTokens = (sql: string): SqlToken[] => codeTokensIn(sql, SQLITE);

export const isWord = (token: SqlToken | undefined, word: string): boolean =>
  token?.kind === 'word' && token.text.toLowerCase() === word;

export const endOf = (token: SqlToken): number => token.start + token.text.length;

/** What SQLite keeps about the database: its schema, statistics with sampled values, and pages. */
export const isSystemName = (name: string): boolean =>
  /^(?:sqlite_(?:(?:temp_)?(?:master|schema)|stat\d|sequence)|pragma_\w+|dbstat|rtreecheck)$/i.test(
    name,
  );
