import { randomUUID } from 'node:crypto';
import { HintgateError } from '@hintgate/protocol';
import { sql, type Kysely } from 'kysely';
import { eraseAgain } from '../chains/erasures';
import type { ChainTables } from '../chains/tables';
import type { Store } from '../connection';
import { storeFault } from '../faults';
import { STORE_FORMAT } from '../migrations';
import type { Counts } from './format';
import { lastingId } from './lasting-id';
import { ScratchStore, storeLayout, type AnyTables, type Row, type TableLayout } from './layout';
import { openBackup, type Backup, type TableRows } from './read-backup';

const INSERT_ROWS = 200;
const INSERT_BYTES = 4 * 2 ** 20;

/** A restore adds to these, since it must not lose the record of what happened after the backup. */
const KEPT_TABLES = new Set(['audit', 'chain_erasures']);

type Db = Kysely<AnyTables>;

async function requireEmpty(db: Db, tables: string[]): Promise<void> {
  for (const table of tables) {
    if (!(await db.selectFrom(table).selectAll().limit(1).executeTakeFirst())) continue;
    throw new HintgateError(
      'conflict',
      'store_not_empty',
      `The store holds data (${table}), and was not changed. Add --force to replace it with the backup, or restore into another --data-dir.`,
    );
  }
}

async function copyRows(db: Db, rows: TableRows, layouts: TableLayout[]): Promise<Counts> {
  const counts: Counts = Object.fromEntries(layouts.map(({ table }) => [table, 0]));
  const group = { table: '', rows: [] as Row[], bytes: 0 };
  const insert = async (): Promise<void> => {
    if (group.rows.length === 0) return;
    counts[group.table] = (counts[group.table] ?? 0) + group.rows.length;
    const query = db.insertInto(group.table).values(group.rows.splice(0));
    await (
      KEPT_TABLES.has(group.table) ? query.onConflict((on) => on.doNothing()) : query
    ).execute();
    group.bytes = 0;
  };
  for await (const [table, row] of rows) {
    if (table !== group.table || group.rows.length === INSERT_ROWS || group.bytes > INSERT_BYTES)
      await insert();
    group.table = table;
    group.rows.push(row);
    for (const value of Object.values(row)) group.bytes += (value as string | null)?.length ?? 8;
  }
  await insert();
  return counts;
}

/**
 * A key that was revoked after the backup stays revoked. One that was made after it is revoked,
 * not forgotten, so that a backup from before the first key cannot open the gateway.
 */
async function carryOver(db: Db, key: Row): Promise<void> {
  const { revoked_at } = key;
  await db
    .insertInto('api_keys')
    .values({ ...key, revoked_at: revoked_at ?? Date.now() })
    .onConflict((on) =>
      revoked_at === null ? on.doNothing() : on.column('hash').doUpdateSet({ revoked_at }),
    )
    .execute();
}

/** The rows of a backup in today's format. An older one goes through the store's own migrations. */
async function currentRows(backup: Backup, scratch: ScratchStore): Promise<TableRows> {
  await scratch.migrateTo(backup.format);
  const given = backup.rows(scratch.layout);
  if (backup.format === STORE_FORMAT) return given;
  await copyRows(scratch.db, given, scratch.layout).catch(storeFault);
  await scratch.migrateTo(STORE_FORMAT);
  return (async function* (): TableRows {
    for (const { table } of scratch.layout) {
      for await (const row of scratch.db.selectFrom(table).selectAll().stream()) yield [table, row];
    }
  })();
}

/**
 * Replaces the store's contents in one transaction. The store gets a new id, by which running
 * gateways learn that all they remember of it is void.
 */
async function replaceContents(store: Store, rows: TableRows, replace: boolean): Promise<Counts> {
  const layouts = await storeLayout();
  const tables = layouts.map(({ table }) => table).filter((table) => !KEPT_TABLES.has(table));
  return store.write<AnyTables, Counts>('restore', async (db) => {
    if (store.dialect === 'postgres') {
      await sql`set local idle_in_transaction_session_timeout = '1min'`.execute(db);
      const all = sql.join(tables.map((table) => sql.table(table)));
      await sql`lock table ${all} in exclusive mode`.execute(db);
    }
    if (!replace) await requireEmpty(db, tables);
    const keys = await db.selectFrom('api_keys').selectAll().execute();
    for (const table of tables.toReversed()) await db.deleteFrom(table).execute();
    const counts = await copyRows(db, rows, layouts);
    await eraseAgain(db as unknown as Kysely<ChainTables>);
    for (const key of keys) await carryOver(db, key);
    await db
      .updateTable('hintgate_meta')
      .set({ id: `${lastingId(store)}.${randomUUID()}` })
      .execute();
    return counts;
  });
}

export async function restore(store: Store, file: string, replace: boolean): Promise<Counts> {
  const backup = await openBackup(file);
  const scratch = new ScratchStore();
  try {
    const counts = await replaceContents(store, await currentRows(backup, scratch), replace);
    await store.scrub();
    return counts;
  } finally {
    await backup.close();
    scratch.close();
  }
}
