import { basename } from 'node:path';
import { z } from 'zod';
import { SQLITE } from '@hintgate/sql/dialects';
import { databaseSettings } from '../database/settings';
import { commonSettings, type Description, type SourceKind } from '../kind';
import { checkFile } from './file';
import type { SqliteFile } from './messages';

const settings = z.strictObject({
  type: z.literal('sqlite'),
  path: z.string().min(1).describe('The database file. It is only ever read.'),
  ...commonSettings,
  ...databaseSettings,
});

export function describeSqlite(
  file: Omit<SqliteFile, 'path'>,
): Omit<Description, 'location' | 'description'> {
  // The pool bounds the real work. A low cap here would let runaways keep quick statements from it.
  const concurrency = 1024;
  const { hide, unmask } = file;
  return { role: 'database', dialect: SQLITE, versioned: true, concurrency, hide, unmask };
}

export const sqliteKind: SourceKind<z.output<typeof settings>> = {
  settings,
  describe: (file) => ({
    ...describeSqlite(file),
    description: `The SQLite database ${basename(file.path)}.`,
    location: file.path,
  }),
  check: ({ path }) => checkFile(path),
  open: async (file, { log }) => (await import('./source')).openSqlite(file, log),
};
