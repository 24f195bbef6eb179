import { steadyNow, type HistoryKey, type HistoryStore, type PastQuery } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { sql, type Kysely } from 'kysely';
import type { Store } from '../connection';
import { surelyPassed } from '../retention';
import type { HistoryTables } from './tables';

const RETENTION_MS = 90 * 24 * 60 * 60 * 1000;
const SWEEP_EVERY_MS = 60 * 60 * 1000;

const logOf = ({ tenant, scope, source }: HistoryKey): string => digest([tenant, scope, source]);

/** PostgreSQL's text cannot hold NUL or half of a surrogate pair. */
const storable = (text: string): string => text.replaceAll('\0', '\uFFFD').toWellFormed();

async function upsert(db: Kysely<HistoryTables>, log: string, queries: PastQuery[]): Promise<void> {
  const last = await db
    .selectFrom('history')
    .select((row) => row.fn.max('position').as('position'))
    .where('log', '=', log)
    .executeTakeFirst();
  // Positions follow the clock, so that they still rise after a log has been swept empty.
  const first = Math.max((last?.position ?? 0) + 1, Date.now() * 1000);
  await db
    .insertInto('history')
    .values(
      queries.map((query, index) => ({
        log,
        sql_digest: digest(query.sql),
        sql: storable(query.sql),
        question: query.question && storable(query.question),
        bound_values: query.values?.length ? JSON.stringify(query.values) : null,
        count: query.count,
        at: query.at,
        position: first + index,
      })),
    )
    .onConflict((conflict) =>
      conflict.columns(['log', 'sql_digest']).doUpdateSet({
        count: sql`history.count + excluded.count`,
        question: sql`coalesce(excluded.question, history.question)`,
        bound_values: sql`coalesce(excluded.bound_values, history.bound_values)`,
        at: sql`excluded.at`,
        position: sql`excluded.position`,
      }),
    )
    .execute();
}

async function trim(db: Kysely<HistoryTables>, log: string, keep: number): Promise<void> {
  const oldest = db
    .selectFrom('history')
    .select('position')
    .where('log', '=', log)
    .orderBy('position', 'desc')
    .limit(1)
    .offset(keep);
  await db.deleteFrom('history').where('log', '=', log).where('position', '<=', oldest).execute();
}

export function historyStore(store: Store): HistoryStore {
  let sweptAt = 0;
  return {
    add(key, queries, keep) {
      const log = logOf(key);
      return store.write<HistoryTables, void>(log, async (db) => {
        await upsert(db, log, queries);
        await trim(db, log, keep);
        if (steadyNow() - sweptAt < SWEEP_EVERY_MS) return;
        sweptAt = steadyNow();
        const now = await surelyPassed(async (time) => {
          const dates = db.selectFrom('history').select((row) => row.fn.max('at').as('newest'));
          return (await dates.where('at', '<', time).executeTakeFirst())?.newest;
        });
        await db
          .deleteFrom('history')
          .where('at', '<', now - RETENTION_MS)
          .execute();
      });
    },

    async read(key, cursor) {
      const rows = await store.read<HistoryTables, HistoryTables['history'][]>((db) =>
        db
          .selectFrom('history')
          .selectAll()
          .where('log', '=', logOf(key))
          .where('position', '>', cursor)
          .where('at', '>=', Math.min(Date.now(), steadyNow()) - RETENTION_MS)
          .orderBy('position')
          .execute(),
      );
      return {
        queries: rows.map(({ sql, question, bound_values: values, count, at }) => ({
          sql,
          question,
          values: values ? (JSON.parse(values) as string[]) : undefined,
          count,
          at,
        })),
        cursor: rows.at(-1)?.position ?? cursor,
      };
    },
  };
}
