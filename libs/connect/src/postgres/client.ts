import { HintgateError } from '@hintgate/protocol';
import pg from 'pg';
import { CONNECT_TIMEOUT_MS } from '../address';
import { pathFrom } from '../home';
import { Routes, type NextTry, type Route } from '../routes';
import { tlsOptions } from '../tls';
import type { PostgresAddress, ServerKind } from './address';
import { passwordFromFile } from './files';

/** One try at logging in. */
export interface Login {
  address: PostgresAddress;
  route: Route;
  kind: ServerKind | undefined;
  /** What relative paths start from. */
  folder: string;
}

/** This side would not or could not log in. */
export class LoginRefused extends Error {}

class WrongKindOfServer extends Error {}

const KIND_TESTS: Record<ServerKind, string> = {
  'read-write': "current_setting('transaction_read_only') = 'off'",
  'read-only': "current_setting('transaction_read_only') = 'on'",
  primary: 'NOT pg_is_in_recovery()',
  standby: 'pg_is_in_recovery()',
};

const UNBOUND =
  'channel_binding=require needs a SCRAM login over TLS, and the server did not offer one';

function passwordOf({ address, route, folder }: Login): string {
  const password =
    address.password || passwordFromFile(pathFrom(folder, address.passwordFile), route, address);
  if (password) return password;
  throw new Error('The server asks for a password, and none was given');
}

export type ClientConfig = pg.ClientConfig & { login: Login };

/** A client that logs in by one route, and refuses a server that the address rules out. */
export class PostgresClient extends pg.Client {
  readonly #login: Login;

  constructor({ login, ...config }: ClientConfig) {
    const { address, route } = login;
    super({
      ...config,
      host: route.host,
      port: route.port,
      database: address.database,
      user: address.user,
      password() {
        try {
          return passwordOf(login);
        } catch (error) {
          throw new LoginRefused((error as Error).message);
        }
      },
      ssl: route.encrypted && {},
      sslnegotiation: route.encrypted ? address.negotiation : 'postgres',
      enableChannelBinding: route.encrypted && address.channelBinding !== 'disable',
      application_name: address.applicationName,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
    } as pg.ClientConfig);
    this.#login = login;
    // Given no options, the driver would send PGOPTIONS, which the address has already taken apart.
    Object.assign(Reflect.get(this, 'connectionParameters') as object, {
      options: address.options,
    });
  }

  override connect(): Promise<this>;
  override connect(done: (error: Error) => void): void;
  override connect(done?: (error: Error) => void): Promise<this> | void {
    const connecting = this.#logIn().catch((error: unknown) => {
      this.on('error', () => {}).connection.stream.destroy();
      throw error;
    });
    if (!done) return connecting;
    connecting.then(() => (done as () => void)(), done);
  }

  async #logIn(): Promise<this> {
    const { address, route, kind, folder } = this.#login;
    if (route.encrypted) Object.assign(this.ssl, tlsOptions(address.tls, folder));
    const isBound = address.channelBinding === 'require' ? this.#demandBinding() : undefined;
    await super.connect();
    if (isBound && !isBound()) throw new LoginRefused(UNBOUND);
    if (kind === undefined) return this;
    // A lost connection also fails the query, which is where it is reported.
    this.on('error', () => {});
    const test = { text: `SELECT ${KIND_TESTS[kind]} AS fits`, query_timeout: CONNECT_TIMEOUT_MS };
    const { rows } = await this.query<{ fits: boolean }>(test);
    if (!rows[0]?.fits) throw new WrongKindOfServer(`No host of its url is ${kind}`);
    return this;
  }

  /** Hangs up before the driver can answer any other request for the password. */
  #demandBinding(): () => boolean {
    let bound = false;
    const refuse = (): void => void this.connection.stream.destroy(new LoginRefused(UNBOUND));
    this.connection
      .on('authenticationCleartextPassword', refuse)
      .on('authenticationMD5Password', refuse)
      .on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
        if (!this.#login.route.encrypted || !mechanisms.includes('SCRAM-SHA-256-PLUS')) refuse();
      })
      .on('authenticationSASLFinal', () => (bound = true));
    return () => bound;
  }
}

/** pg_hba.conf refuses a link with 28000, and PgBouncer with 08P01. */
function nextTry(error: Error): NextTry {
  if (error instanceof LoginRefused || error instanceof HintgateError) return 'nothing';
  if (error instanceof pg.DatabaseError) {
    if (/pg_hba|SSL|TLS|certificate/.test(error.message) && /^(?:28000|08P01)$/.test(error.code!))
      return 'other_encryption';
    return /^(?:57P|53300)/.test(error.code ?? '') ? 'other_host' : 'nothing';
  }
  const { code = '', message } = error as NodeJS.ErrnoException;
  return /SSL|TLS|CERT|SIGNATURE/i.test(`${code} ${message}`) ? 'other_encryption' : 'other_host';
}

/** Logs in as libpq would: host by host, with TLS and without, to the kind of server asked for. */
export class PostgresRoutes extends Routes {
  readonly #address: PostgresAddress;
  readonly #folder: string;
  /** The place in `wanted` that the last login settled for. */
  #settledFor = 0;

  constructor(address: PostgresAddress, folder: string) {
    super(address, nextTry);
    this.#address = address;
    this.#folder = folder;
  }

  async logIn<Connection>(open: (login: Login) => Promise<Connection>): Promise<Connection> {
    const [address, folder] = [this.#address, this.#folder];
    for (let at = this.#settledFor; ; at++) {
      const kind = address.wanted[at];
      try {
        const connection = await this.connect((route) => open({ address, route, kind, folder }));
        this.#settledFor = at;
        return connection;
      } catch (error) {
        if (at === address.wanted.length - 1) throw error;
      }
    }
  }
}
