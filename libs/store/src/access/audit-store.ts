import type { Kysely } from 'kysely';
import type { Store } from '../connection';
import { surelyPassed } from '../retention';
import { excessOf, type Usage } from './fair-shares';
import type { AccessTables } from './tables';

export type AuditRow = AccessTables['audit'];

export interface AuditRange {
  tenant: string;
  caller: string | undefined;
  since: number;
  until: number;
}

const ROWS_AT_ONCE = 500;
const ROWS_READ_AT_ONCE = 20;

/** Safe to repeat after a failure whose outcome is not known. */
export function addAuditRows(store: Store, rows: AuditRow[]): Promise<void> {
  return store.write<AccessTables, void>(`audit ${rows[0]?.id}`, async (db) => {
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
      await db
        .insertInto('audit')
        .values(rows.slice(start, start + ROWS_AT_ONCE))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  });
}

/** The rows that reach into the range, by their last entry, newest first. */
export async function* auditRows(store: Store, range: AuditRange): AsyncGenerator<AuditRow> {
  const { tenant, caller, since, until } = range;
  const page = (db: Kysely<AccessTables>, after: AuditRow | undefined): Promise<AuditRow[]> => {
    let query = db
      .selectFrom('audit')
      .selectAll()
      .where('tenant', '=', tenant)
      .where('last_at', '>=', since)
      .where('first_at', '<=', until);
    if (caller !== undefined) query = query.where('caller', '=', caller);
    if (after) {
      query = query.where((row) =>
        row(row.refTuple('last_at', 'id'), '<', row.tuple(after.last_at, after.id)),
      );
    }
    return query
      .orderBy('last_at', 'desc')
      .orderBy('id', 'desc')
      .limit(ROWS_READ_AT_ONCE)
      .execute();
  };
  let rows: AuditRow[] = [];
  do {
    const last = rows.at(-1);
    rows = await store.read<AccessTables, AuditRow[]>((db) => page(db, last));
    yield* rows;
  } while (rows.length === ROWS_READ_AT_ONCE);
}

async function dropOldest(db: Kysely<AccessTables>, excess: Usage): Promise<void> {
  for (let left = excess.bytes; left > 0;) {
    const oldest = await db
      .selectFrom('audit')
      .select(['id', 'bytes'])
      .where('tenant', '=', excess.tenant)
      .where('caller', '=', excess.caller)
      .orderBy('last_at')
      .limit(ROWS_AT_ONCE)
      .execute();
    if (oldest.length === 0) return;
    const ids = oldest.filter(({ bytes }) => (left -= bytes) + bytes > 0).map(({ id }) => id);
    await db.deleteFrom('audit').where('id', 'in', ids).execute();
  }
}

/** Deletes what is older than `keepMs`, then the oldest rows of whoever holds more than its share. */
export function trimAudit(store: Store, keepMs: number, maxBytes: number): Promise<void> {
  return store.write<AccessTables, void>('audit', async (db) => {
    const now = await surelyPassed(async (time) => {
      const dates = db.selectFrom('audit').select((row) => row.fn.max('last_at').as('newest'));
      return (await dates.where('last_at', '<', time).executeTakeFirst())?.newest;
    });
    await db
      .deleteFrom('audit')
      .where('last_at', '<', Math.floor(Math.max(0, now - keepMs)))
      .execute();
    const usages = await db
      .selectFrom('audit')
      .select((row) => ['tenant', 'caller', row.fn.sum<number>('bytes').as('bytes')])
      .groupBy(['tenant', 'caller'])
      .execute();
    for (const excess of excessOf(usages, maxBytes)) await dropOldest(db, excess);
  });
}
