import {
  DEFAULTS,
  type Database,
  type Json,
  type JsonObject,
  type Rows,
  type Source,
  type Work,
} from '@hintgate/protocol';
import { maskValue } from '@hintgate/text/mask';
import { namePatterns } from '@hintgate/text/mask-patterns';
import { sqlTokens, unquote } from '@hintgate/text/sql-tokens';
import { valuesOf } from '../hint/params';
import type { OpenContext } from '../kind';
import { defineSource } from '../module/define-source';
import { paramsIn, type QuerySettings } from './kind';
import { rowFeed } from './row-feed';
import { dependsOnDataAlone } from './stability';

const INDEXED_ROWS = 100_000;

/**
 * Masks a result's rows. A column is masked by its own name and by the name that it is an alias of,
 * unless `unmask` names it for a table of the statement.
 */
function maskerFor(sql: string, { info }: OpenContext): (result: Rows) => JsonObject[] {
  const tokens = [...sqlTokens(sql, info.dialect ?? 'sqlite')].filter(
    ({ kind }) => kind !== 'comment',
  );
  const names = tokens.map((token) =>
    token.kind === 'word' || token.kind === 'name' ? unquote(token) : '',
  );
  const unmask = namePatterns(info.unmask ?? []);
  const tables = names.flatMap((name, at) =>
    tokens[at + 1]?.text === '.' ? [`${name}.${names[at + 2]}`] : [name],
  );
  const namesOf = (column: string): string[] => {
    const origins = names.flatMap((name, at) => {
      if (name.toLowerCase() !== column.toLowerCase()) return [];
      return names[at - (names[at - 1]?.toLowerCase() === 'as' ? 2 : 1)] || [];
    });
    const all = [
      column,
      ...origins.filter((name) => !/^(?:select|distinct|by|where|and|or|on)$/i.test(name)),
    ];
    return all.some((name) => unmask.namesColumn(tables, name)) ? [] : all;
  };
  return ({ columns, rows }) => {
    const masks = columns.map(({ name }) => namesOf(name));
    const masked = (cell: Json, at: number): Json =>
      (masks[at] ?? []).reduce((value, name) => maskValue(name, value), cell);
    return rows.map((row) =>
      Object.fromEntries(columns.map(({ name }, at) => [name, masked(row[at] ?? null, at)])),
    );
  };
}

export async function querySource(
  { source, sql, index, max_rows }: QuerySettings,
  context: OpenContext,
): Promise<Source> {
  const { name, dialect = 'sqlite', maxAgeMs } = context.info;
  const database = (await context.open(source)).database as Database;
  const maxRows = max_rows ?? (index ? INDEXED_ROWS : DEFAULTS.maxRows);
  const params = paramsIn(sql, dialect);
  const masked = maskerFor(sql, context);
  let judged: { schema: string; stable: boolean } | undefined;

  async function version(work: Work): Promise<string | null> {
    const { schema, data } = await database.version(work);
    if (data === null) return null;
    if (judged?.schema !== schema) {
      judged = { schema, stable: dependsOnDataAlone(sql, dialect, await database.catalogue(work)) };
    }
    return judged.stable ? `${schema} ${data}` : null;
  }

  if (index) {
    let warned = false;
    const rows = async (work: Work): Promise<{ id: Json | undefined; row: JsonObject }[]> => {
      const result = await database.query({ sql, maxRows, configured: true }, work);
      if (result.truncated && !warned) {
        context.log.warn(
          { source: name, rows: result.rows.length },
          'Only the first rows of the statement are indexed',
        );
      }
      warned = result.truncated;
      const idAt = result.columns.findIndex((column) => column.name === 'id');
      return masked(result).map((row, at) => ({ id: result.rows[at]?.[idAt], row }));
    };
    return defineSource({ feed: rowFeed({ version, rows }, name, maxAgeMs) });
  }

  return defineSource({
    version,
    async resolve(request) {
      const values = valuesOf(request);
      const args =
        params.length > 0
          ? Object.fromEntries(params.map((param) => [param, values[param] ?? null]))
          : undefined;
      const result = await database.query({ sql, args, maxRows, configured: true }, request.work);
      if (result.truncated) request.note(`More rows exist than these ${result.rows.length}.`);
      result.notes?.forEach(request.note);
      return masked(result);
    },
  });
}
