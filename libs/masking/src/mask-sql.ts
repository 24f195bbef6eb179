import type { Dialect } from '@hintgate/protocol';
import { unquote, type SqlToken } from '@hintgate/sql/tokens';
import { maskOfKind, maskText } from './mask';
import { isSensitive, kindOfName, type NameKind } from './mask-names';
import { literalKinds, type LiteralKind } from './origins/literals';
import { StatementOrigins, type StoredObjects } from './origins/statement-origins';

function maskToken(token: SqlToken, kind: LiteralKind | undefined): string {
  const { text } = token;
  if (kind === undefined) return ['comment', 'name'].includes(token.kind) ? maskText(text) : text;
  // Short numbers are positions and lengths, as in `substr(password, 1, 8)`.
  const isShortNumber = token.kind === 'number' && text.length < 3;
  if (kind === 'unmasked' || token.kind === 'param' || isShortNumber) return text;
  const value = unquote(token);
  const masked = maskOfKind(kind, value) as string;
  return masked === value ? text : `'${masked.replaceAll("'", "''")}'`;
}

/**
 * Masks the literals of a statement, by the column that each is compared with and by its form.
 * With `stored`, a view's column is also followed to the column behind it.
 */
export function maskSql(
  sql: string,
  dialect: Dialect,
  unmask: string[],
  stored?: StoredObjects,
): string {
  const traced = new StatementOrigins(sql, dialect, stored);
  const kinds = literalKinds(traced, dialect, unmask);
  let masked = '';
  let done = 0;
  for (const token of traced.list.withComments) {
    masked += sql.slice(done, token.start) + maskToken(token, kinds.get(token));
    done = token.start + token.text.length;
  }
  return masked + sql.slice(done);
}

/** The bound values that need no masking. Each run has them by name, or by place from 0. */
export function shownValues(
  sql: string,
  dialect: Dialect,
  runs: Map<string, string>[],
  stored?: StoredObjects,
): string[] {
  const literals = literalKinds(new StatementOrigins(sql, dialect, stored), dialect, []);
  const params = [...literals].filter(([token]) => token.kind === 'param');
  const kinds = new Map<string, NameKind>();
  let places = 0;
  for (const [{ text }, kind] of params.sort(([a], [b]) => a.start - b.start)) {
    const name = text.slice(1);
    const place = /^\d*$/.test(name) ? Number(name) || places + 1 : 0;
    places = Math.max(places, place);
    const key = place ? `${place - 1}` : name;
    const known = kinds.get(key) ?? kindOfName(name);
    kinds.set(key, isSensitive(known) || kind === 'unmasked' ? known : kind);
  }
  const shown = runs.flatMap((run) =>
    [...run].flatMap(([key, value]) => {
      const kind = kinds.get(key.replace(/^[:@$]/, ''));
      return kind && !isSensitive(kind) && maskOfKind(kind, value) === value ? value : [];
    }),
  );
  return [...new Set(shown)];
}
