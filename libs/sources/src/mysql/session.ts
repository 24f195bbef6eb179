import mysql from 'mysql2';
import {
  capBytes,
  RoleChanged,
  SessionOutdated,
  type Call,
  type Fetched,
  type Session,
  type Value,
} from '../server/session';
import { decoderOf, typeOf } from './fields';
import { killQuery, openConnection, socketOf } from './connection';

/** A row limit that stands for none. */
const ALL_ROWS = '18446744073709551615';

// With backslash escapes off, the server would split a statement otherwise than its check did.
const SQL_MODE = `TRIM(BOTH ',' FROM
  REPLACE(CONCAT(',', @@sql_mode, ','), ',NO_BACKSLASH_ESCAPES,', ','))`;

function limitsFor(version: string, ms: number, maxRows: number | undefined): string {
  const time = version.includes('MariaDB')
    ? `max_statement_time = ${ms / 1000}`
    : `max_execution_time = ${ms}`;
  const readOnly = /^(?:10|11\.0)\./.test(version) ? 'tx_read_only' : 'transaction_read_only';
  return `${time}, ${readOnly} = 1, sql_select_limit = ${maxRows === undefined ? ALL_ROWS : maxRows + 1}`;
}

/** Each statement is a read-only transaction of its own, since the session commits by itself. */
export class MysqlSession implements Session {
  usable = true;
  readonly #connection: mysql.Connection;
  readonly #options: mysql.ConnectionOptions;
  readonly #timeoutMs: number;
  /** Part of a session's privileges is fixed at login, so it must not outlive a change of them. */
  #grants = '';
  #version = '';
  #limits = '';
  #reset: Promise<unknown> | undefined;
  #fail: ((error: Error) => void) | undefined;

  private constructor(
    connection: mysql.Connection,
    options: mysql.ConnectionOptions,
    timeoutMs: number,
  ) {
    this.#connection = connection;
    this.#options = options;
    this.#timeoutMs = timeoutMs;
    connection.on('error', (error: Error) => this.#drop(error));
  }

  static async connect(options: mysql.ConnectionOptions, timeoutMs: number): Promise<Session> {
    const session = new MysqlSession(await openConnection(options), options, timeoutMs);
    try {
      const { rows } = await session.#fetch({ sql: 'SELECT VERSION()' });
      session.#version = String(rows[0]?.[0]);
      session.#grants = await session.#readGrants();
      return session;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  async run(call: Call): Promise<Fetched> {
    await this.#reset;
    const { outside, maxRows, limitMs = this.#timeoutMs } = call;
    if ((await this.#readGrants()) !== this.#grants) {
      this.close();
      throw new SessionOutdated();
    }
    if (call.audited && call.audited.grants !== this.#grants) throw new RoleChanged();
    // Once a UNION ALL has reached this limit, MariaDB computes all its other rows in silence.
    await this.#limit(limitMs, /\bunion\b/i.test(call.sql) ? undefined : maxRows);
    try {
      return await this.#fetch(call);
    } finally {
      if (outside && this.usable) this.#startReset();
    }
  }

  cancel(): Promise<void> {
    return killQuery(this.#options, this.#connection.threadId);
  }

  close(): void {
    // Saying goodbye keeps a warning about an aborted connection out of the server's log.
    if (this.usable && !this.#fail) this.#connection.end(() => {});
    else this.#drop(new Error('The connection was closed.'));
    this.usable = false;
  }

  #drop(error: Error): void {
    this.usable = false;
    this.#fail?.(error);
    this.#connection.destroy();
    socketOf(this.#connection).destroy();
  }

  async #readGrants(): Promise<string> {
    const { rows } = await this.#fetch({ sql: 'SHOW GRANTS' });
    return rows.join('\n');
  }

  /** It runs after the reply has gone, and the session's next statement waits for it. */
  #startReset(): void {
    this.#limits = '';
    this.#reset = new Promise<void>((resolve) => {
      this.#fail = () => resolve();
      this.#connection.reset((error) => {
        if (error) this.#drop(error);
        this.#fail = undefined;
        resolve();
      });
    });
  }

  async #limit(ms: number, maxRows: number | undefined): Promise<void> {
    const limits = limitsFor(this.#version, ms, maxRows);
    if (limits === this.#limits) return;
    await this.#fetch({
      sql: `SET NAMES utf8mb4, autocommit = 1, sql_mode = ${SQL_MODE}, ${limits}`,
    });
    this.#limits = limits;
  }

  #fetch({ sql, maxRows = Infinity, outside }: Call): Promise<Fetched> {
    return new Promise((resolve, reject) => {
      if (!this.usable) throw new Error('The connection was lost.');
      const fetched: Fetched = { columns: [], rows: [] };
      let decoders: ((bytes: Buffer) => Value)[] | undefined;
      let unwanted = 0;
      let over = false;
      const end = (error?: Error): void => {
        if (over) return;
        over = true;
        this.#fail = undefined;
        stopCounting?.();
        if (error) reject(error);
        else resolve(fetched);
      };
      // The protocol cannot pause a reply, so the only way to stop one is to leave.
      const leave = (cap: 'rows' | 'bytes'): void => {
        fetched.stoppedAt = cap;
        end();
        this.#drop(new Error('The reply was cut.'));
        void this.cancel();
      };
      const stopCounting = outside
        ? capBytes(socketOf(this.#connection), () => leave('bytes'))
        : undefined;
      this.#fail = end;
      this.#connection
        .query({ sql, rowsAsArray: true, typeCast: false })
        .on('fields', (fields: mysql.FieldPacket[] | undefined) => {
          decoders = fields?.map(decoderOf);
          fetched.columns = (fields ?? []).map((it) => ({ name: it.name, type: typeOf(it) }));
        })
        .on('result', (row: unknown) => {
          if (over || !decoders) return;
          const cells = row as (Buffer | null)[];
          if (fetched.rows.length < maxRows) {
            fetched.rows.push(decoders.map((decode, at) => (cells[at] ? decode(cells[at]) : null)));
          } else if (++unwanted === 1) fetched.stoppedAt = 'rows';
          else leave('rows');
        })
        .on('error', (error) => (isFatal(error) ? this.#drop(error) : end(error)))
        .on('end', () => end());
    });
  }
}

/** Anything but the server's refusal of one statement. Class 08 is a fault of the connection. */
export function isFatal({ fatal, sqlState }: mysql.QueryError): boolean {
  return fatal || sqlState === undefined || sqlState.startsWith('08');
}
