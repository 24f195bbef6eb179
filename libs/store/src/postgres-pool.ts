import { CONNECT_TIMEOUT_MS } from '@hintgate/connect/address';
import type { PostgresAddress } from '@hintgate/connect/postgres/address';
import { PostgresClient, type Login, type PostgresRoutes } from '@hintgate/connect/postgres/client';
import { asOptions } from '@hintgate/connect/postgres/options';
import { HintgateError, messageOf, type Logger } from '@hintgate/protocol';
import pg from 'pg';

// The calls run from left to right, and the setting ends with the statement.
const SCHEMAS = `
  SELECT current_schema() AS current, set_config('search_path', $1, true), current_schema() AS wanted,
    ARRAY(SELECT schemaname::text FROM pg_tables WHERE tablename = 'hintgate_meta') AS stores`;

interface Schemas {
  current: string | null;
  wanted: string | null;
  stores: string[];
}

const wrongSchema = (message: string): HintgateError =>
  new HintgateError('unavailable', 'store_schema', message);

/** Refuses a connection on which the store would be looked for, or made afresh, in the wrong place. */
async function checkSchema(client: pg.ClientBase, address: PostgresAddress): Promise<void> {
  const { rows } = await client.query<Schemas>(SCHEMAS, [address.settings.search_path]);
  const { current, wanted, stores } = rows[0]!;
  const usual = stores.find((schema) => schema === 'public' || schema === address.user);
  if (address.schema && usual && !stores.includes(wanted ?? '')) {
    throw wrongSchema(
      `The store is in the schema "${usual}", and its url names another. Remove the url's schema parameter. For a second store in this database, write ?options=-csearch_path%3DNAME.`,
    );
  }
  if (wanted === null)
    throw wrongSchema("The schema in the store's url does not exist, or its role may not use it.");
  if (current !== wanted) {
    throw wrongSchema(
      `A connection pooler drops the schema in the store's url. Have an administrator run: ALTER ROLE ${pg.escapeIdentifier(address.user)} SET search_path = ${pg.escapeIdentifier(wanted)};`,
    );
  }
}

/** The driver's pool knows one host, so there is one for each login that has been tried. */
export class StorePool {
  readonly #pools = new Map<string, pg.Pool>();
  /** False once a pooler has refused them. The role's own search path must then be the right one. */
  #sendsSettings = true;

  constructor(
    private readonly routes: PostgresRoutes,
    private readonly log: Logger,
  ) {}

  async connect(): Promise<pg.PoolClient> {
    const sendsSettings = this.#sendsSettings;
    try {
      return await this.routes.logIn((login) => this.#poolFor(login, sendsSettings).connect());
    } catch (error) {
      if (!sendsSettings || !messageOf(error).includes('unsupported startup parameter'))
        throw error;
      this.#sendsSettings = false;
      return this.connect();
    }
  }

  async end(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.end()));
  }

  #poolFor(login: Login, sendsSettings: boolean): pg.Pool {
    const { address, route, kind } = login;
    const key = `${route.host} ${route.port} ${route.encrypted} ${kind} ${sendsSettings}`;
    let pool = this.#pools.get(key);
    if (!pool) {
      const settings = sendsSettings ? asOptions(address.settings) : [];
      const options = [address.options ?? [], settings].flat().join(' ') || undefined;
      pool = this.#open({ ...login, address: { ...address, options } });
      this.#pools.set(key, pool);
    }
    return pool;
  }

  #open(login: Login): pg.Pool {
    const types = new pg.TypeOverrides();
    // Counters and times stay below 2^53, and SQLite gives them as numbers.
    types.setTypeParser(pg.types.builtins.INT8, Number);
    const { address } = login;
    const pool = new pg.Pool({
      Client: PostgresClient,
      login,
      max: 8,
      types,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: 30_000,
      ...(address.settings.search_path !== undefined && {
        onConnect: (client: pg.ClientBase) => checkSchema(client, address),
      }),
    } as unknown as pg.PoolConfig);
    const lost = (error: Error): void =>
      this.log.warn({ error: messageOf(error) }, 'A connection to the store was lost');
    pool.on('connect', (client) => client.on('error', lost));
    pool.on('error', () => {});
    // If even its rollback timed out, the next write on this connection would commit the failed one.
    pool.on('release', (_error, client) => {
      if (client.getTransactionStatus() !== 'I') void client.end();
    });
    return pool;
  }
}
