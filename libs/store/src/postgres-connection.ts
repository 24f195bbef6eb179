import { messageOf, type Logger } from '@hintgate/protocol';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Connection, Job } from './connection';

function poolOf(url: string, log: Logger): Kysely<never> {
  const types = new pg.TypeOverrides();
  // Counters and times stay below 2^53, and SQLite gives them as numbers.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'hintgate',
    max: 8,
    types,
    connectionTimeoutMillis: 5000,
    query_timeout: 30_000,
    // A frozen gateway must not hold a lock against the others.
    idle_in_transaction_session_timeout: 5000,
  });
  const lost = (error: Error): void =>
    log.warn({ error: messageOf(error) }, 'A connection to the store was lost');
  pool.on('connect', (client) => client.on('error', lost));
  pool.on('error', () => {});
  // If even its rollback timed out, the next write on this connection would commit the failed one.
  pool.on('release', (_error, client) => {
    if (client.getTransactionStatus() !== 'I') void client.end();
  });
  return new Kysely<never>({ dialect: new PostgresDialect({ pool }) });
}

export function connectPostgres(url: string, log: Logger): Connection {
  // A write holds its connection while it waits for a lock, and must not keep reads waiting too.
  const [reads, writes] = [poolOf(url, log), poolOf(url, log)];
  return {
    dialect: 'postgres',
    read: async <Tables, T>(job: Job<Tables, T>) => job(reads as unknown as Kysely<Tables>),
    write: <Tables, T>(lock: string, job: Job<Tables, T>) =>
      writes.transaction().execute(async (transaction) => {
        // The server gives up on a lock before the driver gives up on the server.
        await sql`select set_config('lock_timeout', '25s', true), pg_advisory_xact_lock(hashtextextended(${lock}, 0))`.execute(
          transaction,
        );
        return job(transaction as unknown as Kysely<Tables>);
      }),
    scrub: () => Promise.resolve(),
    async close() {
      await Promise.all([reads.destroy(), writes.destroy()]);
    },
  };
}
