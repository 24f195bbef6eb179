import { steadyNow, type HistoryKey, type HistoryStore, type PastQuery } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { sql, type Kysely } from 'kysely';
import type { Job, Store } from '../connection';
import { pagesOf } from '../pages';
import { surelyPassed } from '../retention';
import type { HistoryTables } from './tables';

const RETENTION_MS = 90 * 24 * 60 * 60 * 1000;
const SWEEP_EVERY_MS = 60 * 60 * 1000;

/** No statement is empty. A row with this one tells readers that a query was deleted before it. */
const DELETION = '';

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

    async delete(key, statements, deadline) {
      const log = logOf(key);
      const remove: Job<HistoryTables, void> = async (db) => {
        // First, so that its position is past those of the rows that go.
        await upsert(db, log, [{ sql: DELETION, question: null, count: 0, at: Date.now() }]);
        for (const page of pagesOf(statements, 500, ({ length }) => length))
          await db.deleteFrom('history').where('log', '=', log).where('sql', 'in', page).execute();
      };
      await store.write(log, remove, { deadline, removes: true });
      await store.scrub();
    },

    async read(key, cursor) {
      const rowsAfter = (position: number): Promise<HistoryTables['history'][]> =>
        store.read((db: Kysely<HistoryTables>) =>
          db
            .selectFrom('history')
            .selectAll()
            .where('log', '=', logOf(key))
            .where('position', '>', position)
            .where('at', '>=', Math.min(Date.now(), steadyNow()) - RETENTION_MS)
            .orderBy('position')
            .execute(),
        );
      const news = await rowsAfter(cursor);
      const startsOver = cursor > 0 && news.some((row) => row.sql === DELETION);
      const rows = startsOver ? await rowsAfter(0) : news;
      return {
        isWhole: cursor === 0 || startsOver,
        queries: rows
          .filter((row) => row.sql !== DELETION)
          .map(({ sql, question, bound_values: values, count, at }) => ({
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
