import { DEFAULTS, type Database, type Source, type Work } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { templateValues } from '../hint/params';
import type { OpenContext } from '../kind';
import { defineSource } from '../module/define-source';
import { paramsIn, type QuerySettings } from './kind';
import { maskedQuery } from './masked-query';
import { rowFeed, type RowReader } from './row-feed';
import { dependsOnDataAlone } from './stability';

const INDEXED_ROWS = 100_000;

export async function querySource(
  { source, sql, index, max_rows }: QuerySettings,
  context: OpenContext,
): Promise<Source> {
  const { name, maxAgeMs } = context.info;
  const dialect = dialectOf(context.info);
  const database = (await context.open(source)).database as Database;
  const maxRows = max_rows ?? (index ? INDEXED_ROWS : DEFAULTS.maxRows);
  const params = paramsIn(sql, dialect);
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
    const rows: RowReader['rows'] = async (work) => {
      const result = await maskedQuery(database, { sql, maxRows }, work);
      if (result.truncated && !warned) {
        context.log.warn(
          { source: name, rows: result.rows.length },
          'Only the first rows of the statement are indexed',
        );
      }
      warned = result.truncated;
      const idAt = result.columns.findIndex((column) => column.name === 'id');
      const rows = result.masked.map((row, at) => ({ id: result.rows[at]?.[idAt], row }));
      return { rows, cut: result.truncated };
    };
    return defineSource({ feed: rowFeed({ version, rows }, name, maxAgeMs) });
  }

  return defineSource({
    version,
    async resolve(request) {
      const values = templateValues(request);
      const args =
        params.length > 0
          ? Object.fromEntries(params.map((param) => [param, values[param] ?? null]))
          : undefined;
      const result = await maskedQuery(database, { sql, args, maxRows }, request.work);
      if (result.truncated) request.note(`More rows exist than these ${result.rows.length}.`);
      result.notes?.forEach(request.note);
      return result.masked;
    },
  });
}
