import * as z from 'zod';
import { demoKind } from './demo/kind';
import { duckdbKind } from './duckdb/kind';
import type { CommonSettings, SourceKind } from './kind';
import { filesKind } from './files/kind';
import { httpKind } from './http/kind';
import { mcpKind } from './mcp/kind';
import { moduleKind } from './module/kind';
import { mysqlKind } from './mysql/kind';
import { postgresKind } from './postgres/kind';
import { queryKind } from './query/kind';
import { sqliteKind } from './sqlite/kind';

/** Every kind of source, by its `type`. A new kind is one folder and one line here. */
export const kinds = {
  sqlite: sqliteKind,
  duckdb: duckdbKind,
  postgres: postgresKind,
  mysql: mysqlKind,
  files: filesKind,
  query: queryKind,
  http: httpKind,
  mcp: mcpKind,
  module: moduleKind,
  demo: demoKind,
} as unknown as Record<string, SourceKind<SourceSettings>>;

export type SourceSettings = CommonSettings & { type: string; path?: string };

export const sourceSettings = z.discriminatedUnion(
  'type',
  Object.values(kinds).map(({ settings }) => settings) as unknown as [z.ZodObject],
) as unknown as z.ZodType<SourceSettings>;

export const kindOf = ({ type }: SourceSettings): SourceKind<SourceSettings> =>
  kinds[type] as SourceKind<SourceSettings>;

const typeWhere = (
  fits: (kind: SourceKind<SourceSettings>) => boolean | undefined,
): string | undefined => Object.entries(kinds).find(([, kind]) => fits(kind))?.[0];

/** SQLite files have all kinds of names, so a file that no kind claims is taken for SQLite. */
export const typeOfFile = (path: string): string =>
  typeWhere(({ extensions }) => extensions?.some((end) => path.toLowerCase().endsWith(end))) ??
  'sqlite';

export const typeOfScheme = (scheme: string): string | undefined =>
  typeWhere(({ schemes }) => schemes?.includes(scheme.toLowerCase()));
