import type { Column } from '@hintgate/protocol';
import { oneLine } from '@hintgate/text/clip';
import { sqlTokens, unquote, type SqlToken } from '@hintgate/sql/tokens';
import { SQLITE } from '@hintgate/sql/dialects';
import { codeTokens, endOf, fold, isWord } from './names';

type ColumnNotes = Pick<Column, 'comment' | 'generated' | 'values'>;

/** The items of the list that opens at `tokens[open]`, and the index of its closing bracket. */
function listAt(tokens: SqlToken[], open: number): { items: SqlToken[][]; close: number } {
  const items: SqlToken[][] = [[]];
  let close = open + 1;
  for (let depth = 1, token; (token = tokens[close]); close++) {
    if (token.text === '(') depth++;
    else if (token.text === ')' && --depth === 0) break;
    if (token.text === ',' && depth === 1) items.push([]);
    else items.at(-1)?.push(token);
  }
  return { items, close };
}

const firstBracket = (tokens: SqlToken[]): number => tokens.findIndex(({ text }) => text === '(');

function textOf(sql: string, tokens: SqlToken[]): string {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last ? sql.slice(first.start, endOf(last)) : '';
}

function commentText(comments: SqlToken[]): string | undefined {
  const bodies = comments.map(({ text }) => text.replace(/^(?:--+|\/\*+)|\*\/$/g, ''));
  return oneLine(bodies.join(' ')) || undefined;
}

const commentsIn = (sql: string): SqlToken[] =>
  [...sqlTokens(sql, SQLITE)].filter(({ kind }) => kind === 'comment');

function generatedBy(sql: string, definition: SqlToken[]): string | undefined {
  const as = definition.findIndex(
    (token, index) => isWord(token, 'as') && definition[index + 1]?.text === '(',
  );
  if (as < 0) return undefined;
  return textOf(sql, definition.slice(as + 2, listAt(definition, as + 1).close));
}

/** Each `CHECK (column IN ('a', 'b'))`, which is how SQLite spells an enum. */
function* enumsIn(tokens: SqlToken[]): Generator<[column: string, values: string[]]> {
  for (const [index, token] of tokens.entries()) {
    const column = tokens[index + 2];
    if (!isWord(token, 'check') || !column || !isWord(tokens[index + 3], 'in')) continue;
    const { items, close } = listAt(tokens, index + 4);
    const labels = items.flat();
    if (tokens[close + 1]?.text === ')' && labels.every(({ kind }) => kind === 'string')) {
      yield [unquote(column), labels.map(unquote)];
    }
  }
}

/**
 * What only the text of a CREATE TABLE says, by folded column name. A comment belongs to the column
 * whose line it ends, or else to the next one; on the first line or before it, to the table.
 */
export function readTableDdl(sql: string): { comment?: string; columns: Map<string, ColumnNotes> } {
  const columns = new Map<string, ColumnNotes>();
  if (!/--|\/\*|\b(?:as|check)\b/i.test(sql)) return { columns };
  const tokens = codeTokens(sql);
  const open = firstBracket(tokens);
  const definitions = listAt(tokens, open).items.filter((item) => item.length > 0);
  const starts = definitions.map(([first]) => first?.start ?? 0);
  const ends = definitions.map((item) => endOf(item.at(-1) as SqlToken));
  const owned = new Map<number, SqlToken[]>();
  for (const comment of commentsIn(sql)) {
    const before = starts.findLastIndex((start) => start < comment.start);
    const end = ends[before] ?? tokens[open]?.start ?? 0;
    const next = starts[before + 1];
    const startsLine = sql.slice(end, comment.start).includes('\n');
    const leadsNext =
      next !== undefined &&
      comment.start > end &&
      (before < 0 || sql.slice(end, comment.start).includes(',')) &&
      !sql.slice(endOf(comment), next).includes('\n');
    const owner = startsLine || leadsNext ? before + 1 : before;
    owned.set(owner, [...(owned.get(owner) ?? []), comment]);
  }
  definitions.forEach((definition, index) => {
    const [first] = definition as [SqlToken];
    if (/^(?:constraint|primary|unique|check|foreign)$/i.test(first.text)) return;
    columns.set(fold(unquote(first)), {
      comment: commentText(owned.get(index) ?? []),
      generated: generatedBy(sql, definition),
    });
  });
  for (const [column, values] of enumsIn(tokens)) {
    columns.set(fold(column), { ...columns.get(fold(column)), values });
  }
  return { comment: commentText(owned.get(-1) ?? []), columns };
}

/** The comments of a CREATE VIEW that come before its query. */
export function viewComment(sql: string): string | undefined {
  const query = codeTokens(sql).find(({ text }) => /^(?:select|with|values)$/i.test(text));
  return commentText(commentsIn(sql.slice(0, query?.start)));
}

export function readViewDdl(sql: string): { columnList: string; query: string } {
  // SQLite stores it as `CREATE VIEW name …`, without IF NOT EXISTS or a schema.
  const tokens = codeTokens(sql).slice(3);
  const as = tokens.findIndex((token) => isWord(token, 'as'));
  return { columnList: textOf(sql, tokens.slice(0, as)), query: textOf(sql, tokens.slice(as + 1)) };
}

export function readIndexDdl(sql: string): { terms: string[]; where?: string } {
  const tokens = codeTokens(sql);
  const { items, close } = listAt(tokens, firstBracket(tokens));
  return {
    terms: items.map((item) => textOf(sql, item)),
    where: textOf(sql, tokens.slice(close + 2)) || undefined,
  };
}
