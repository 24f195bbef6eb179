import { Pace } from '@hintgate/text/pace';
import type Sqlite from 'better-sqlite3';
import {
  Kysely,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type KyselyPlugin,
  type SqliteDatabase,
} from 'kysely';
import { LRUCache } from 'lru-cache';

/** SQLite works on this thread, so a job of many statements lets other requests run between them. */
function pausing(): KyselyPlugin {
  const pace = new Pace();
  return {
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      if (pace.due) await pace.pause();
      return result;
    },
  };
}

/** Kysely over one connection, with each statement prepared once. */
export function kyselyOver<Tables>(connection: Sqlite.Database): Kysely<Tables> {
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 500,
    memoMethod: (text) => connection.prepare(text),
  });
  const database: SqliteDatabase = {
    prepare: (text) => statements.memo(text),
    close: () => connection.close(),
  };
  return new Kysely<Tables>({
    plugins: [pausing()],
    dialect: {
      createDriver: () => new SqliteDriver({ database }),
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}
