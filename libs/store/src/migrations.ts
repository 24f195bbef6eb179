import { randomUUID } from 'node:crypto';
import { HintgateError } from '@hintgate/protocol';
import type { Kysely } from 'kysely';
import { createAccessTables } from './access/tables';
import {
  addErasuresAndGarbage,
  addPrefixes,
  addSummaries,
  createChainTables,
} from './chains/migrations';
import { addScopeNames } from './chains/scopes';
import { createDocumentTables } from './documents/tables';
import { createHistoryTables } from './history/tables';
import { createKnowledgeTables } from './knowledge/tables';
import type { Connection, Job, Migration } from './connection';

interface MetaTables {
  hintgate_meta: { id: string; format: number };
}

/** Entry N takes a store from format N to N + 1. Once released, an entry never changes. */
export const MIGRATIONS: Migration[][] = [
  [createHistoryTables, createChainTables, createDocumentTables, createAccessTables],
  [addErasuresAndGarbage, addSummaries, addPrefixes, addScopeNames, createKnowledgeTables],
];

export const STORE_FORMAT = MIGRATIONS.length;

/** Brings the store to the current format in one transaction, and returns its id. */
export function migrate(connection: Connection, migrations = MIGRATIONS): Promise<string> {
  const upgrade: Job<MetaTables, string> = async (db) => {
    await db.schema
      .createTable('hintgate_meta')
      .ifNotExists()
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('format', 'integer', (column) => column.notNull())
      .execute();
    const stored = await db.selectFrom('hintgate_meta').selectAll().executeTakeFirst();
    const { id, format } = stored ?? { id: randomUUID(), format: 0 };
    if (format > migrations.length) {
      throw new HintgateError(
        'conflict',
        'store_too_new',
        `The store has format ${format}, and this Hintgate reads up to ${migrations.length}. ` +
          'Upgrade Hintgate, or give it another data folder. The store was not changed.',
      );
    }
    if (format === migrations.length) return id;
    for (const migration of migrations.slice(format).flat()) {
      await migration(db as unknown as Kysely<unknown>, connection.dialect);
    }
    await db.deleteFrom('hintgate_meta').execute();
    await db.insertInto('hintgate_meta').values({ id, format: migrations.length }).execute();
    return id;
  };
  // A store must open on a full disk, or nothing could be deleted from it.
  return connection.write('migrations', upgrade, { removes: true });
}

export async function pingStore(connection: Connection): Promise<void> {
  await connection.read<MetaTables, unknown>((db) =>
    db.selectFrom('hintgate_meta').select('id').execute(),
  );
}
