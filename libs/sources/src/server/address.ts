import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { invalidParams, type HintgateError } from '@hintgate/protocol';
import type { ServerSettings } from './settings';

/** How one engine's urls are read. */
export interface UrlRules {
  /** The usual one first. */
  schemes: [string, ...string[]];
  port: number;
  /** The environment variable that stands in for `sslmode`. */
  tlsModeVariable?: string;
  /** A url without a database means the one that is named after its user. */
  databaseDefaultsToUser?: boolean;
}

/** Paths of PEM files, and whether the server's certificate is checked. */
interface Tls {
  verify: boolean;
  ca?: string | undefined;
  cert?: string | undefined;
  key?: string | undefined;
}

export interface Address {
  /** A name, an IP address, or the path of a Unix socket. */
  host: string;
  port: number;
  database: string;
  user: string;
  password: string;
  tls: Tls | undefined;
  /** PostgreSQL's `options`, such as `-c search_path=sales`. */
  options: string | undefined;
  /** Without TLS, MySQL encrypts the password with a key that anyone on the way could replace. */
  trustsServerKey: boolean;
}

const TLS_PARAMS = ['sslmode', 'ssl', 'tls', 'usessl', 'sslaccept'];
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1)$/;
const TLS_OFF = /^(disabled?|false|0)$/i;

// Messages never quote the URL: where it is malformed, any part of it may be the password.
function badUrl(problem: string): HintgateError {
  return invalidParams('invalid_url', `The database's url ${problem}`);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw badUrl('has a % that starts no escape. Write %25, or use the "password" setting.');
  }
}

function parseUrl(text: string, { schemes, port }: UrlRules): URL {
  const form = `${schemes[0]}://user@host:${port}/database`;
  // A URL for a Unix socket may have a user and no host, which the URL class refuses.
  const url = URL.parse(text.trim().replace(/^([^/]*\/\/[^/]*@)\//, '$1localhost/'));
  // Such a password ends the host early, and leaves the real one, after its @, somewhere later.
  const spilled = url && (url.hash || /@/.test(url.pathname) || /^[^=]*@|@.*\//.test(url.search));
  if (!url || spilled) {
    throw badUrl(
      `is not of the form ${form}. If its password has / # or ?, move that to the "password" setting.`,
    );
  }
  // A driver's name may follow the scheme, as in postgresql+psycopg://.
  if (!schemes.includes(url.protocol.replace(/[+:].*/, ''))) {
    throw badUrl(`must be of the form ${form}.`);
  }
  return url;
}

function tlsOf(
  { tls }: ServerSettings,
  params: Map<string, string>,
  { tlsModeVariable }: UrlRules,
): Tls | undefined {
  if (tls === false) return undefined;
  const files = {
    ca: params.get('sslrootcert')?.replace(/^system$/, '') || params.get('sslca'),
    cert: params.get('sslcert'),
    key: params.get('sslkey'),
  };
  const mode =
    TLS_PARAMS.map((name) => params.get(name)).find((value) => value !== undefined) ??
    ((tlsModeVariable && process.env[tlsModeVariable]) || undefined);
  const wanted = tls ?? (mode === undefined ? (files.ca ?? files.cert) : !TLS_OFF.test(mode));
  if (!wanted) return undefined;
  return { ...files, verify: mode !== 'no-verify', ...(typeof tls === 'object' && tls) };
}

export function addressOf(settings: ServerSettings, rules: UrlRules): Address {
  const url = parseUrl(settings.url, rules);
  const params = new Map(
    [...url.searchParams].map(([name, value]) => [name.toLowerCase().replace(/[-_]/g, ''), value]),
  );
  const user = params.get('user') ?? decode(url.username);
  const database = decode(url.pathname.slice(1)) || (rules.databaseDefaultsToUser ? user : '');
  if (!database) throw badUrl('names no database. Add /NAME after the host.');
  const named = params.get('host') ?? params.get('socket') ?? decode(url.hostname);
  const host = named.replace(/^\[|\]$/g, '') || 'localhost';
  return {
    host,
    port: Number(params.get('port') ?? url.port) || rules.port,
    database,
    user,
    password: settings.password ?? params.get('password') ?? decode(url.password),
    tls: tlsOf(settings, params, rules),
    options: params.get('options'),
    trustsServerKey: LOOPBACK.test(host) || params.get('allowpublickeyretrieval') === 'true',
  };
}

export interface TlsOptions {
  rejectUnauthorized: boolean;
  ca?: string;
  cert?: string;
  key?: string;
}

/** Read for each connection, so that a renewed certificate needs no restart. */
export function tlsOptions(tls: Tls, folder: string): TlsOptions {
  const options: TlsOptions = { rejectUnauthorized: tls.verify };
  for (const part of ['ca', 'cert', 'key'] as const) {
    const path = tls[part];
    if (path) options[part] = readFileSync(resolve(folder, path), 'utf8');
  }
  return options;
}
