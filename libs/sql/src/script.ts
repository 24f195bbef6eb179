import type { Dialect } from '@hintgate/protocol';
import { sqlTokens } from './tokens';

/** One statement of a file. */
export interface ScriptStatement {
  sql: string;
  /** The words of the comments that stand just above it. */
  comment: string | undefined;
}

/** A line that is an order to psql or sqlite3, and no SQL. */
const CLIENT_COMMAND = /^(?:\\[a-z]|\.(?:mode|headers?|timer|open|output) ).*$/gm;

const wordsOf = (comment: string): string =>
  comment.replace(/^(?:--+|#+|\/\*+)|\*+\/$|^\s*\*(?!\/)|[-=*#]{3,}/gm, ' ');

/** Text copied from a web page has no-break spaces, which would join its words. Quoted ones stay. */
function withPlainSpaces(sql: string, dialect: Dialect): string {
  let plain = '';
  for (const { kind, text, start } of sqlTokens(sql, dialect)) {
    if (kind === 'word' && text.includes('\u00a0'))
      plain += sql.slice(plain.length, start) + text.replaceAll('\u00a0', ' ');
  }
  return plain + sql.slice(plain.length);
}

/** Splits a file at the semicolons that are outside its strings and comments. */
export function statementsIn(script: string, dialect: Dialect): ScriptStatement[] {
  const text = withPlainSpaces(script.replace(CLIENT_COMMAND, ''), dialect);
  const statements: ScriptStatement[] = [];
  let comments: string[] = [];
  let start: number | undefined;
  let [codeEnd, commentEnd] = [0, 0];
  const finish = (): void => {
    const comment = comments.map(wordsOf).join(' ').replace(/\s+/g, ' ').trim() || undefined;
    if (start !== undefined) statements.push({ sql: text.slice(start, codeEnd), comment });
    [comments, start] = [[], undefined];
  };
  for (const token of sqlTokens(text, dialect)) {
    const end = token.start + token.text.length;
    if (token.kind === 'symbol' && token.text === ';') {
      finish();
      codeEnd = end;
    } else if (token.kind !== 'comment') {
      start ??= token.start;
      codeEnd = end;
    } else if (start === undefined) {
      // One on the line of the last statement is about that, and a blank line starts a new block.
      if (codeEnd > 0 && !text.slice(codeEnd, token.start).includes('\n')) continue;
      if (/\n\s*\n/.test(text.slice(commentEnd, token.start))) comments = [];
      comments.push(token.text);
      commentEnd = token.start + token.text.trimEnd().length;
    }
  }
  finish();
  return statements;
}
