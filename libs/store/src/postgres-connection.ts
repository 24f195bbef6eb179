import { postgresAddress } from '@hintgate/connect/postgres/address';
import { PostgresRoutes } from '@hintgate/connect/postgres/client';
import type { Logger } from '@hintgate/protocol';
import { Kysely, PostgresDialect, sql } from 'kysely';
import type { Connection, Job } from './connection';
import { StorePool } from './postgres-pool';

/**
 * The server gives up on a lock before the driver gives up on the server, and a frozen gateway
 * cannot hold one against the others. Both last for one transaction, so they pass through a pooler.
 */
const LIMITS = sql`set_config('lock_timeout', '25s', true), set_config('idle_in_transaction_session_timeout', '5s', true)`;

export function connectPostgres(url: string, log: Logger): Connection {
  const address = postgresAddress({ url });
  // Of several hosts, only one that takes writes will do, whatever the url prefers.
  if (address.endpoints.length > 1) address.wanted = ['read-write'];
  const routes = new PostgresRoutes(address, process.cwd());
  const open = (): Kysely<never> =>
    new Kysely({ dialect: new PostgresDialect({ pool: new StorePool(routes, log) }) });
  // A write holds its connection while it waits for a lock, and must not keep reads waiting too.
  const [reads, writes] = [open(), open()];
  return {
    dialect: 'postgres',
    read: async <Tables, T>(job: Job<Tables, T>) => job(reads as unknown as Kysely<Tables>),
    write: <Tables, T>(lock: string, job: Job<Tables, T>) =>
      writes.transaction().execute(async (transaction) => {
        await sql`select ${LIMITS}, pg_advisory_xact_lock(hashtextextended(${lock}, 0))`.execute(
          transaction,
        );
        return job(transaction as unknown as Kysely<Tables>);
      }),
    weakness: () => routes.weakness,
    scrub: () => Promise.resolve(),
    async close() {
      await Promise.all([reads.destroy(), writes.destroy()]);
    },
  };
}
