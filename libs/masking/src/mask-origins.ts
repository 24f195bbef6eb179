import type { Dialect } from '@hintgate/protocol';
import { kindOfName } from './mask-names';
import { isName, sqlTokens, unquote, type SqlToken } from '@hintgate/sql/tokens';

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
 * For each column of a statement's result, the columns behind it as which to mask it. Where several
 * are joined into one, forms such as addresses are found in the text; a secret has no form, so it
 * masks the whole.
 */
export function originsIn(sql: string, dialect: Dialect): (column: string) => string[] {
  const tokens = [...sqlTokens(sql, dialect)].filter(({ kind }) => kind !== 'comment');
  const names = tokens.map((token) => (isName(token) ? unquote(token).toLowerCase() : ''));
  return (column) => {
    const wanted = column.toLowerCase();
    return names.flatMap((name, at) => {
      if (name !== wanted) return [];
      const columns = columnsBefore(tokens, at);
      return columns.length === 1
        ? columns
        : columns.filter((each) => ['password', 'token'].includes(kindOfName(each)));
    });
  };
}
