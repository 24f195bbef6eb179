import { sqlTokens, type SqlToken } from '@hintgate/sql/tokens';
import type { ServerDialect } from './address';

function endOfNestedComment(sql: string, start: number): number {
  let depth = 0;
  for (const mark of sql.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return start + mark.index + 2;
  }
  return sql.length;
}

/** Tokens as the server splits them: PostgreSQL's block comments nest. */
export function tokensOf(sql: string, dialect: ServerDialect): SqlToken[] {
  const tokens: SqlToken[] = [];
  for (let from = 0; from < sql.length;) {
    const offset = from;
    from = sql.length;
    for (const token of sqlTokens(sql.slice(offset), dialect)) {
      token.start += offset;
      tokens.push(token);
      if (dialect === 'postgres' && token.text.startsWith('/*') && token.text.includes('/*', 2)) {
        from = endOfNestedComment(sql, token.start);
        break;
      }
    }
  }
  return tokens;
}
