import type { Socket } from 'node:net';
import pg from 'pg';
import { tlsOptions, type Address } from '../server/address';
import {
  capBytes,
  CONNECT_TIMEOUT_MS,
  RoleChanged,
  type Call,
  type Fetched,
  type Session,
} from '../server/session';
import { cancelRequest } from './cancel';
import { enter, Exchange, framed, PREPARE, RECOVER } from './exchange';

const { builtins } = pg.types;

/** Sends a statement with its whole guard in one round trip. */
export class PostgresSession implements Session {
  usable = true;
  readonly #client: pg.Client;
  readonly #entries: { audited: Buffer; trusted: Buffer };
  readonly #typeNames: Map<number, string>;

  private constructor(client: pg.Client, timeoutMs: number, typeNames: Map<number, string>) {
    this.#client = client;
    this.#entries = { audited: enter('audited', timeoutMs), trusted: enter('trusted', timeoutMs) };
    this.#typeNames = typeNames;
    client.on('error', () => this.close());
  }

  /** `typeNames` is shared by the sessions of a source, which fill it as they meet types. */
  static async connect(
    { tls, password, ...address }: Address,
    folder: string,
    timeoutMs: number,
    typeNames: Map<number, string>,
  ): Promise<Session> {
    const client = new pg.Client({
      ...address,
      password: () => password || (process.env.PGPASSWORD ?? ''),
      ssl: tls ? tlsOptions(tls, folder) : false,
      application_name: 'hintgate',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      enableChannelBinding: true,
    });
    const session = new PostgresSession(client, timeoutMs, typeNames);
    try {
      await client.connect();
      await session.#send(PREPARE);
      return session;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  run({ sql, params = [], maxRows = Infinity, outside, audited, limitMs }: Call): Promise<Fetched> {
    const entry = limitMs
      ? enter('trusted', limitMs)
      : this.#entries[audited ? 'audited' : 'trusted'];
    const bytes = framed(entry, sql, params, maxRows);
    return new Promise((resolve, reject) => {
      const done = (): void => {
        stopCounting?.();
        resolve(this.#nameTypes(exchange));
      };
      const failed = (error: Error): void => {
        stopCounting?.();
        if (exchange.fetched.stoppedAt === 'bytes') return;
        const cause = exchange.foundRoleChanged(error) ? new RoleChanged() : error;
        void this.#recover(error).then(() => reject(cause));
      };
      const tooLarge = (): void => {
        exchange.fetched.stoppedAt = 'bytes';
        this.close();
        void this.cancel();
        done();
      };
      const exchange = new Exchange(bytes, maxRows, done, failed);
      const socket = this.#client.connection.stream as Socket;
      const stopCounting = outside ? capBytes(socket, tooLarge) : undefined;
      this.#client.query(exchange);
    });
  }

  cancel(): Promise<void> {
    return cancelRequest(this.#client);
  }

  close(): void {
    if (!this.usable) return;
    this.usable = false;
    this.#client.end(() => {});
    this.#client.connection.stream.destroy();
  }

  #send(bytes: Buffer): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#client.query(new Exchange(bytes, 0, resolve, reject));
    });
  }

  async #recover(error: Error): Promise<void> {
    if (error instanceof pg.DatabaseError) await this.#send(RECOVER).catch(() => this.close());
    else this.close();
  }

  #nameTypes(exchange: Exchange): Fetched | Promise<Fetched> {
    const { fetched, types } = exchange;
    const unknown = types.filter((type) => !this.#typeNames.has(type));
    if (unknown.length > 0 && this.usable) {
      return this.#learnTypes(unknown).then(() => this.#nameTypes(exchange));
    }
    fetched.columns.forEach((column, index) => {
      column.type = this.#typeNames.get(types[index]!) ?? '';
    });
    return fetched;
  }

  async #learnTypes(types: number[]): Promise<void> {
    // The reply's own types must be known, or naming them would never end.
    this.#typeNames.set(builtins.TEXT, 'text').set(builtins.OID, 'oid');
    const { rows } = await this.run({
      sql: 'SELECT type, format_type(type, NULL) FROM unnest($1::oid[]) AS type',
      params: [`{${types.join(',')}}`],
    });
    for (const [type, name] of rows) this.#typeNames.set(type as number, name as string);
  }
}
