// A verified query may have placeholders, or the masks of a history, where its values would be.
import type { Dialect } from '@hintgate/protocol';
import { codeTokens, type SqlToken } from '@hintgate/sql/tokens';

/** What a value must look like after each of these words. Anywhere else, NULL will do. */
const AFTER = new Map([
  ['limit', '1'],
  ['offset', '1'],
  ['interval', "'1'"],
  ['date', "'2000-01-01'"],
  ['time', "'00:00:00'"],
  ['timestamp', "'2000-01-01 00:00:00'"],
  ['timestamptz', "'2000-01-01 00:00:00'"],
  ['separator', "''"],
  ['extract (', 'year'],
  ['limit ? ,', '1'],
]);
const BEFORE_OPERAND =
  /^(?:select|where|and|or|between|when|then|else|limit|offset|[^\w")\]'].*)$/i;

function isPlaceholder(sql: string, { kind, text, start }: SqlToken, before = ''): boolean {
  // The `:n` of a slice such as `tags[1:n]` is none, nor is PostgreSQL's operator in `tags ? 'a'`.
  if (kind === 'param') return !/[\w\])]/.test(sql.charAt(start - 1));
  return text === "'?'" || (text === '?' && BEFORE_OPERAND.test(before));
}

/** The query with a value for each placeholder, and without what follows its last word. */
export function withStandIns(sql: string, dialect: Dialect): string {
  const tokens = codeTokens(sql, dialect);
  const words: string[] = [];
  let [result, done] = ['', 0];
  for (const token of tokens) {
    const isOpen = isPlaceholder(sql, token, words.at(-1));
    if (isOpen) {
      const [value = 'NULL'] = [3, 2, 1].flatMap((n) => AFTER.get(words.slice(-n).join(' ')) ?? []);
      result += sql.slice(done, token.start) + value;
      done = token.start + token.text.length;
    }
    words.push(isOpen ? '?' : token.text.toLowerCase());
  }
  const last = tokens.findLast(({ text }) => text !== ';')!;
  // A MySQL digest writes a list of values as `(...)`.
  return (result + sql.slice(done, last.start + last.text.length)).replaceAll('(...)', '(NULL)');
}
