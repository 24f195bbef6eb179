import type { Socket } from 'node:net';
import pg from 'pg';
import { serialize } from 'pg-protocol';
import { tlsOptions, type Address } from '../server/address';
import {
  capBytes,
  CONNECT_TIMEOUT_MS,
  floatValue,
  integerValue,
  RoleChanged,
  type Call,
  type Fetched,
  type Session,
  type Value,
} from '../server/session';
import { cancelRequest } from './cancel';
import { SERVER_ROLES } from './role';

const { builtins } = pg.types;

/** Every other type stays the database's own text. */
const DECODERS: Record<number, (text: string) => Value> = {
  [builtins.BOOL]: (text) => text === 't',
  [builtins.BYTEA]: (text) => Buffer.from(text.slice(2), 'hex'),
  [builtins.INT2]: Number,
  [builtins.INT4]: Number,
  [builtins.OID]: Number,
  [builtins.INT8]: integerValue,
  [builtins.FLOAT4]: floatValue,
  [builtins.FLOAT8]: floatValue,
};

const ROLE_CHANGED = 'the role may reach server files';
const REACHES_FILES = SERVER_ROLES.map((role) => `pg_has_role('${role}', 'MEMBER')`).join(' OR ');

/** Settings are local to the transaction, so that they hold behind a connection pooler too. */
const FRAME = {
  begin: 'BEGIN READ ONLY',
  // For an unsafe role the timeout is no number. That error skips the rest of the round trip.
  enter: `SELECT
    set_config('statement_timeout',
      CASE WHEN $2 AND (${REACHES_FILES}) THEN '${ROLE_CHANGED}' ELSE $1 END, true),
    set_config('standard_conforming_strings', 'on', true),
    set_config('bytea_output', 'hex', true),
    set_config('synchronize_seqscans', 'off', true)`,
  // Advisory locks are the part of a session that a rollback does not undo.
  unlock: 'SELECT pg_advisory_unlock_all()',
  rollback: 'ROLLBACK',
};

function step(name: keyof typeof FRAME, values: string[] = []): Buffer {
  const bind = serialize.bind({ statement: `hintgate_${name}`, values });
  return Buffer.concat([bind, serialize.execute()]);
}

const PREPARE = Object.entries(FRAME).map(([name, text]) =>
  serialize.parse({ name: `hintgate_${name}`, text }),
);
const DESCRIBE = serialize.describe({ type: 'P' });
const LEAVE = Buffer.concat([step('unlock'), step('rollback'), serialize.sync()]);
const RECOVER = Buffer.concat([step('rollback'), step('unlock'), serialize.sync()]);

function enter(limitMs: number, fromCaller: boolean): Buffer {
  return Buffer.concat([step('begin'), step('enter', [String(limitMs), String(fromCaller)])]);
}

const STEPS_BEFORE_STATEMENT = 2;
const ignore = (): void => {};

/** One write to the server and all its replies, in the form that the driver's queue takes. */
class Exchange implements pg.Submittable {
  readonly fetched: Fetched = { columns: [], rows: [] };
  types: number[] = [];
  stepsDone = 0;

  constructor(
    readonly bytes: Buffer,
    readonly maxRows: number,
    readonly handleReadyForQuery: () => void,
    readonly handleError: (error: Error) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.write(this.bytes);
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.types = fields.map((field) => field.dataTypeID);
    this.fetched.columns = fields.map(({ name }) => ({ name, type: '' }));
  }

  handleDataRow({ fields }: { fields: Value[] }): void {
    if (this.stepsDone !== STEPS_BEFORE_STATEMENT) return;
    if (this.fetched.rows.length === this.maxRows) {
      this.fetched.stoppedAt = 'rows';
      return;
    }
    for (let index = 0; index < fields.length; index++) {
      const decode = DECODERS[this.types[index]!];
      if (decode && fields[index] !== null) fields[index] = decode(fields[index] as string);
    }
    this.fetched.rows.push(fields);
  }

  handleCommandComplete(): void {
    this.stepsDone++;
  }

  handlePortalSuspended(): void {
    this.stepsDone++;
  }
}

/** Sends a statement with its whole guard in one round trip. */
export class PostgresSession implements Session {
  usable = true;
  readonly #client: pg.Client;
  readonly #timeoutMs: number;
  readonly #callerEntry: Buffer;
  readonly #typeNames: Map<number, string>;

  private constructor(client: pg.Client, timeoutMs: number, typeNames: Map<number, string>) {
    this.#client = client;
    this.#timeoutMs = timeoutMs;
    this.#callerEntry = enter(timeoutMs, true);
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
      await session.#send(Buffer.concat([...PREPARE, serialize.sync()]));
      return session;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  run({ sql, params = [], maxRows = Infinity, fromCaller, limitMs }: Call): Promise<Fetched> {
    const bytes = Buffer.concat([
      fromCaller ? this.#callerEntry : enter(limitMs ?? this.#timeoutMs, false),
      serialize.parse({ text: sql }),
      serialize.bind({ values: params }),
      DESCRIBE,
      serialize.execute({ rows: maxRows < 2 ** 31 - 1 ? maxRows + 1 : 0 }),
      LEAVE,
    ]);
    return new Promise((resolve, reject) => {
      const done = (): void => {
        stopCounting?.();
        resolve(this.#nameTypes(exchange));
      };
      const failed = (error: Error): void => {
        stopCounting?.();
        if (exchange.fetched.stoppedAt === 'bytes') return;
        const fault =
          error.message.includes(ROLE_CHANGED) && exchange.stepsDone < STEPS_BEFORE_STATEMENT;
        void this.#recover(error).then(() => reject(fault ? new RoleChanged() : error));
      };
      const tooLarge = (): void => {
        exchange.fetched.stoppedAt = 'bytes';
        this.close();
        void this.cancel();
        done();
      };
      const exchange = new Exchange(bytes, maxRows, done, failed);
      const socket = this.#client.connection.stream as Socket;
      const stopCounting = fromCaller ? capBytes(socket, tooLarge) : undefined;
      this.#client.query(exchange);
    });
  }

  cancel(): Promise<void> {
    return cancelRequest(this.#client);
  }

  close(): void {
    if (!this.usable) return;
    this.usable = false;
    this.#client.end(ignore);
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
