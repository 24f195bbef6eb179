import type { Socket } from 'node:net';
import { PostgresClient, type PostgresRoutes } from '@hintgate/connect/postgres/client';
import type { Syntax } from '@hintgate/protocol';
import { POSTGRES_STRINGS } from '@hintgate/sql/dialects';
import pg from 'pg';
import {
  capBytes,
  RoleChanged,
  SessionOutdated,
  type SessionStatement,
  type Fetched,
  type Session,
} from '../server/session';
import { cancelRequest } from './cancel';
import { RoundTrip } from './round-trip';
import type { Frame } from './frame';
import { shortType } from './survey';

const { builtins } = pg.types;

/** What one session of a source finds out about the server, and the others then use. */
interface SharedState {
  typeNames: Map<number, string>;
  frame: Frame;
}

type ParameterStatus = Record<'parameterName' | 'parameterValue', string>;

/** As happens behind a pooler that gives each transaction whichever connection is free. */
function lostPreparedFrame(error: Error): boolean {
  const { code, message } = error as pg.DatabaseError;
  return (code === '26000' || code === '42P05') && message.includes('hintgate_');
}

class PostgresSession implements Session {
  usable = true;
  #syntax: Syntax = POSTGRES_STRINGS.standard;
  readonly #keptPlans = new Set<string>();

  constructor(
    private readonly client: pg.Client,
    private readonly shared: SharedState,
  ) {
    client.on('error', () => this.close());
    // The server reports this setting at login, and again whenever it changes.
    client.connection.on(
      'parameterStatus',
      ({ parameterName, parameterValue }: ParameterStatus) => {
        if (parameterName !== 'standard_conforming_strings') return;
        this.#syntax =
          parameterValue === 'on' ? POSTGRES_STRINGS.standard : POSTGRES_STRINGS.escaped;
      },
    );
  }

  async open(): Promise<void> {
    await this.client.connect();
    await this.#send(this.shared.frame.prepare()).catch((error: Error) => {
      if (!lostPreparedFrame(error)) throw error;
      this.shared.frame = this.shared.frame.unprepared();
    });
  }

  async run(statement: SessionStatement): Promise<Fetched> {
    const bound = statement.bindFor && (await statement.bindFor(this.#syntax));
    const { frame } = this.shared;
    return new Promise((resolve, reject) => {
      const done = (): void => {
        stopCounting?.();
        if (statement.keptAs) this.#keptPlans.add(statement.keptAs);
        resolve(this.#nameTypes(roundTrip));
      };
      const failed = (error: Error): void => {
        stopCounting?.();
        if (roundTrip.fetched.stoppedAt === 'bytes') return;
        if (frame.prepared && lostPreparedFrame(error)) {
          this.shared.frame = frame.unprepared();
          this.close();
          return reject(new SessionOutdated());
        }
        const cause = roundTrip.foundRoleChanged(error) ? new RoleChanged() : error;
        void this.#recover(error).then(() => reject(cause));
      };
      const tooLarge = (): void => {
        roundTrip.fetched.stoppedAt = 'bytes';
        this.close();
        void this.cancel();
        done();
      };
      const bytes = frame.around(
        { ...statement, ...bound },
        {
          standardStrings: !statement.untrusted || this.#syntax === POSTGRES_STRINGS.standard,
          kept: this.#keptPlans,
        },
      );
      const roundTrip = new RoundTrip(
        bytes,
        frame.openingStatements,
        statement.maxRows ?? Infinity,
        done,
        failed,
      );
      const socket = this.client.connection.stream as Socket;
      const stopCounting = statement.untrusted ? capBytes(socket, tooLarge) : undefined;
      this.client.query(roundTrip);
    });
  }

  cancel(): Promise<void> {
    return cancelRequest(this.client);
  }

  close(): void {
    if (!this.usable) return;
    this.usable = false;
    this.client.end(() => {});
    this.client.connection.stream.destroy();
  }

  #send(bytes: Buffer): Promise<void> {
    return new Promise((resolve, reject) => {
      this.client.query(new RoundTrip(bytes, Infinity, 0, resolve, reject));
    });
  }

  async #recover(error: Error): Promise<void> {
    if (!(error instanceof pg.DatabaseError)) return this.close();
    await this.#send(this.shared.frame.recover()).catch(() => this.close());
  }

  #nameTypes(roundTrip: RoundTrip): Fetched | Promise<Fetched> {
    const { fetched, types } = roundTrip;
    const { typeNames } = this.shared;
    const unknown = types.filter((type) => !typeNames.has(type));
    if (unknown.length > 0 && this.usable) {
      return this.#learnTypes(unknown).then(() => this.#nameTypes(roundTrip));
    }
    fetched.columns.forEach((column, index) => (column.type = typeNames.get(types[index]!) ?? ''));
    return fetched;
  }

  async #learnTypes(types: number[]): Promise<void> {
    const { rows } = await this.run({
      sql: 'SELECT type, format_type(type, NULL) FROM unnest($1::oid[]) AS type',
      params: [`{${types.join(',')}}`],
    });
    for (const [type, name] of rows)
      this.shared.typeNames.set(type as number, shortType(name as string));
  }
}

export function postgresSessions(routes: PostgresRoutes, frame: Frame): () => Promise<Session> {
  const shared: SharedState = {
    // The reply that names types has these two itself.
    typeNames: new Map([
      [builtins.TEXT, 'text'],
      [builtins.OID, 'oid'],
    ]),
    frame,
  };
  return () =>
    routes.logIn(async (login) => {
      const session = new PostgresSession(new PostgresClient({ login }), shared);
      try {
        await session.open();
        return session;
      } catch (error) {
        session.close();
        throw error;
      }
    });
}
