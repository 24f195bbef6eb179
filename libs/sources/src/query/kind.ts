import { sqlTokens } from '@hintgate/sql/tokens';
import * as z from 'zod';
import { declaredParams, paramsSetting } from '../hint/params';
import { commonSettings, type SourceKind } from '../kind';
import type { Dialect } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';

const settings = z.strictObject({
  type: z.literal('query'),
  source: z.string().min(1).describe('The database. Its hide and masking apply here too.'),
  sql: z.string().min(1).describe('One read-only statement. Each :name is a request param.'),
  index: z
    .boolean()
    .default(false)
    .describe(
      "Its rows feed the search hint, and it is no hint itself. The columns id, title, text and type are each document's own. The others are its metadata or, with no text, its text too.",
    ),
  max_rows: z
    .int()
    .min(1)
    .optional()
    .describe('The most rows to read. Replies note a cut. Default 1000, or 100000 with index.'),
  params: paramsSetting,
  ...commonSettings,
});

export type QuerySettings = z.output<typeof settings>;

export function paramsIn(sql: string, dialect: Dialect): string[] {
  const params = [...sqlTokens(sql, dialect)].filter(({ kind }) => kind === 'param');
  const other = params.find(({ text }) => !/^:\D/.test(text));
  if (other) throw new Error(`write a param as :name, not ${other.text}.`);
  return [...new Set(params.map(({ text }) => text.slice(1)))];
}

export const queryKind: SourceKind<QuerySettings> = {
  settings,
  async describe({ source, sql, index, params }, context) {
    const database = await context.describe(source);
    const { role, grant, identity } = database;
    if (role !== 'database') throw new Error(`"${source}" is not a database.`);
    const dialect = dialectOf(database);
    const used = paramsIn(sql, dialect);
    if (index && used.length > 0)
      throw new Error('a statement with "index: true" takes no params.');
    return {
      role: index ? 'feed' : 'hint',
      description: `Rows of ${source}`,
      concurrency: 16,
      location: [identity, sql],
      grant,
      dialect,
      versioned: !index,
      params: declaredParams(used, params),
    };
  },
  open: async (given, context) => (await import('./query-source')).querySource(given, context),
};
