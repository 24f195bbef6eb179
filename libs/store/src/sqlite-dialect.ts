import type Sqlite from 'better-sqlite3';
import {
  Kysely,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type SqliteDatabase,
} from 'kysely';
import { LRUCache } from 'lru-cache';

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
    dialect: {
      createDriver: () => new SqliteDriver({ database }),
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}
