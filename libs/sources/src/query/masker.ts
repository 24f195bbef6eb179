import type { Json, JsonObject, Rows, SourceInfo } from '@hintgate/protocol';
import { maskValue } from '@hintgate/text/mask';
import { kindOfName } from '@hintgate/text/mask-names';
import { namePatterns } from '@hintgate/text/mask-patterns';
import { sqlTokens, unquote, type SqlToken } from '@hintgate/text/sql-tokens';

const isName = ({ kind }: SqlToken): boolean => kind === 'word' || kind === 'name';

/** The columns in the expression that ends just before `alias`. */
function columnsBefore(tokens: SqlToken[], alias: number): string[] {
  const columns: string[] = [];
  for (let at = alias - 1, depth = 0; at >= 0; at--) {
    const token = tokens[at] as SqlToken;
    depth += Number(token.text === ')') - Number(token.text === '(');
    if (depth < 0 || (depth === 0 && /^(?:,|select|distinct)$/i.test(token.text))) break;
    if (depth === 0 && /^from$/i.test(token.text)) return [];
    const qualifies = ['.', '('].includes(tokens[at + 1]?.text ?? '');
    if (isName(token) && !qualifies && !/^as$/i.test(token.text)) columns.push(unquote(token));
  }
  return columns;
}

/**
 * Masks a statement's rows as samples are masked, and also by the column behind an alias. Where
 * several columns are joined into one, forms such as addresses are found in the text; a secret has
 * no form, so it masks the whole.
 */
export function maskerFor(
  sql: string,
  { dialect = 'sqlite', unmask = [] }: SourceInfo,
): (result: Rows) => JsonObject[] {
  const tokens = [...sqlTokens(sql, dialect)].filter(({ kind }) => kind !== 'comment');
  const names = tokens.map((token) => (isName(token) ? unquote(token) : ''));
  const tables = names.flatMap((name, at) =>
    tokens[at + 1]?.text === '.' ? [name, `${name}.${names[at + 2]}`] : name || [],
  );
  const unmasked = namePatterns(unmask);

  function maskedAs(column: string): string[] {
    const origins = names.flatMap((name, at) => {
      if (name.toLowerCase() !== column.toLowerCase()) return [];
      const columns = columnsBefore(tokens, at);
      return columns.length === 1
        ? columns
        : columns.filter((each) => ['password', 'token'].includes(kindOfName(each)));
    });
    const stored = origins.length > 0 ? origins : [column];
    return stored.every((name) => unmasked.namesColumn(tables, name)) ? [] : [column, ...origins];
  }

  return ({ columns, rows }) => {
    const masks = columns.map(({ name }) => maskedAs(name));
    const masked = (cell: Json, at: number): Json =>
      (masks[at] ?? []).reduce((value, name) => maskValue(name, value), cell);
    return rows.map((row) =>
      Object.fromEntries(columns.map(({ name }, at) => [name, masked(row[at] ?? null, at)])),
    );
  };
}
