import type { HintgateError } from '@hintgate/protocol';
import { invalidParams } from '@hintgate/protocol/errors';
import { codeTokens, isWord } from './names';

const SCHEMA_PRAGMA = /^(?:table_(?:x?info|list)|index_(?:x?info|list)|foreign_key_list)$/i;
const OTHER_STATEMENT =
  /^(?:alter|analyze|attach|begin|commit|create|delete|detach|drop|end|insert|pragma|reindex|release|replace|rollback|savepoint|truncate|update|vacuum)$/i;

export function notReadOnly(): HintgateError {
  return invalidParams(
    'not_read_only',
    'Only a statement that reads can run here: SELECT, WITH … SELECT, VALUES, EXPLAIN, or a PRAGMA that describes tables.',
  );
}

/**
 * Comes before SQLite sees the text: a PRAGMA takes effect when it is prepared, and ATTACH and
 * VACUUM INTO reach other files even from a read-only connection.
 */
export function kindOfStatement(sql: string): 'query' | 'description' {
  if (/^select\s/i.test(sql)) return 'query';
  const tokens = codeTokens(sql);
  const start = tokens.findIndex(({ text }) => text !== ';');
  if (start < 0) throw invalidParams('sql_error', 'The query is empty. Send one SELECT statement.');
  const isExplained = isWord(tokens[start], 'explain');
  const skipped = isExplained ? (isWord(tokens[start + 1], 'query') ? 3 : 1) : 0;
  const [first = '', ...rest] = tokens.slice(start + skipped).map(({ text }) => text);
  if (/^(?:select|with|values)$/i.test(first)) return isExplained ? 'description' : 'query';
  const pragma = rest[1] === '.' ? rest[2] : rest[0];
  if (/^pragma$/i.test(first) && SCHEMA_PRAGMA.test(pragma ?? '')) return 'description';
  if (OTHER_STATEMENT.test(first)) throw notReadOnly();
  throw invalidParams(
    'sql_error',
    `A SQLite query cannot start with "${first.slice(0, 40)}". Start with SELECT, WITH or VALUES; the schema hint describes the tables.`,
  );
}
