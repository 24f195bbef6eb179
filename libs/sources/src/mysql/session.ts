import mysql from 'mysql2';
import {
  capBytes,
  RoleChanged,
  SessionOutdated,
  type SessionStatement,
  type Fetched,
  type Session,
  type Value,
} from '../server/session';
import { decoderOf, typeOf } from './fields';
import { killQuery, openConnection, socketOf } from './connection';
import { findReadOnlyGuard, type ReadOnlyGuard } from './read-only';
import { LOGIN_QUERY, MODE_CHANGED, SessionSettings, type Limits } from './session-settings';

/** Each statement is a transaction of its own, which `guard` keeps from writing. */
export class MysqlSession implements Session {
  usable = true;
  guard!: ReadOnlyGuard;
  readonly #connection: mysql.Connection;
  readonly #options: mysql.ConnectionOptions;
  readonly #timeoutMs: number;
  /** Part of a session's privileges is fixed at login, so it must not outlive a change of them. */
  #grants = '';
  #settings!: SessionSettings;
  /** The SET statement that is in force, if any has run since the last reset. */
  #applied: string | undefined;
  #reset: Promise<unknown> | undefined;
  /** Fails whatever is waiting for the server, if the connection is lost. */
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

  static async connect(options: mysql.ConnectionOptions, timeoutMs: number): Promise<MysqlSession> {
    const session = new MysqlSession(await openConnection(options), options, timeoutMs);
    try {
      const { rows } = await session.#fetch({ sql: LOGIN_QUERY });
      session.#settings = new SessionSettings(rows[0]!);
      session.guard = await findReadOnlyGuard(session.#connection, session.#settings.readOnly);
      session.#grants = await session.#readGrants();
      return session;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  async run(statement: SessionStatement): Promise<Fetched> {
    await this.#reset;
    const { untrusted, maxRows, limitMs = this.#timeoutMs } = statement;
    if ((await this.#readGrants()) !== this.#grants) throw this.#outdated();
    if (statement.audited && statement.audited.grants !== this.#grants) throw new RoleChanged();
    // Once a UNION ALL has reached this limit, MariaDB computes all its other rows in silence.
    const limits = { ms: limitMs, maxRows: /\bunion\b/i.test(statement.sql) ? undefined : maxRows };
    await this.#apply(untrusted ? 'server' : 'own', limits);
    const begin = untrusted && this.guard.by === 'transaction' && this.guard.begin;
    if (begin) await this.#fetch({ sql: begin });
    try {
      const bound = await statement.bindFor?.(this.#settings.syntax);
      return await this.#fetch({ ...statement, ...bound });
    } finally {
      if (begin) await this.#fetch({ sql: 'ROLLBACK' }).catch((error: Error) => this.#drop(error));
      if (untrusted && this.usable) this.#startReset();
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

  #outdated(): SessionOutdated {
    this.close();
    return new SessionOutdated();
  }

  async #readGrants(): Promise<string> {
    // The mode decides how the server quotes the names in its answer.
    if (this.#settings.hasSpellingModes) {
      await this.#apply('own', { ms: this.#timeoutMs, maxRows: undefined });
    }
    const { rows } = await this.#fetch({ sql: 'SHOW GRANTS' });
    return rows.join('\n');
  }

  /** It runs after the reply has gone, and the session's next statement waits for it. */
  #startReset(): void {
    this.#applied = undefined;
    this.#reset = new Promise<void>((resolve) => {
      this.#fail = () => resolve();
      this.#connection.reset((error) => {
        if (error) this.#drop(error);
        this.#fail = undefined;
        resolve();
      });
    });
  }

  async #apply(mode: 'server' | 'own', limits: Limits): Promise<void> {
    const sql = this.#settings.statement(mode, limits, this.guard);
    if (sql === this.#applied) return;
    await this.#fetch({ sql }).catch((error: Error) => {
      throw error.message.includes(MODE_CHANGED) ? this.#outdated() : error;
    });
    this.#applied = sql;
  }

  #fetch({ sql, maxRows = Infinity, untrusted }: SessionStatement): Promise<Fetched> {
    return new Promise((resolve, reject) => {
      if (!this.usable) throw new Error('The connection was lost.');
      const fetched: Fetched = { columns: [], rows: [] };
      let decoders: ((bytes: Buffer) => Value)[] | undefined;
      let rowsPastCap = 0;
      let hasEnded = false;
      const end = (error?: Error): void => {
        if (hasEnded) return;
        hasEnded = true;
        this.#fail = undefined;
        stopCounting?.();
        if (error) reject(error);
        else resolve(fetched);
      };
      // The protocol cannot pause a reply, so the only way to stop one is to disconnect.
      const cutReply = (cap: 'rows' | 'bytes'): void => {
        fetched.stoppedAt = cap;
        end();
        this.#drop(new Error('The reply was cut.'));
        void this.cancel();
      };
      const stopCounting = untrusted
        ? capBytes(socketOf(this.#connection), () => cutReply('bytes'))
        : undefined;
      this.#fail = end;
      this.#connection
        .query({ sql, rowsAsArray: true, typeCast: false })
        .on('fields', (fields: mysql.FieldPacket[] | undefined) => {
          decoders = fields?.map(decoderOf);
          fetched.columns = (fields ?? []).map((it) => ({ name: it.name, type: typeOf(it) }));
        })
        .on('result', (row: unknown) => {
          if (hasEnded || !decoders) return;
          const cells = row as (Buffer | null)[];
          if (fetched.rows.length < maxRows) {
            fetched.rows.push(decoders.map((decode, at) => (cells[at] ? decode(cells[at]) : null)));
          } else if (++rowsPastCap === 1) fetched.stoppedAt = 'rows';
          else cutReply('rows');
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
