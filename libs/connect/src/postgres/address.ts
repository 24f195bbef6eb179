import { userInfo } from 'node:os';
import { endpointsOf, partsOf, type Address, type AddressSettings } from '../address';
import { choice, readParams, type Params } from '../params';
import { TLS_MODES, withPrismaAuthority, withTlsSetting, type Tls, type TlsMode } from '../tls';
import { badUrl, readUrl } from '../url';
import { serviceParams, usualTlsFile } from './files';
import { splitOptions } from './options';

export const POSTGRES_SCHEMES = ['postgres', 'postgresql'];

export type ServerKind = 'read-write' | 'read-only' | 'primary' | 'standby';

export interface PostgresAddress extends Address {
  /** Settings such as `search_path`, which every statement must run under. */
  settings: Record<string, string>;
  /** The rest of `options`, which is sent at login. */
  options: string | undefined;
  passwordFile: string;
  applicationName: string;
  channelBinding: 'disable' | 'prefer' | 'require';
  negotiation: 'postgres' | 'direct';
  /** The kinds of server to look for, in turn. Undefined stands for any. */
  wanted: (ServerKind | undefined)[];
}

const KNOWN = {
  host: [],
  hostaddr: [],
  port: [],
  dbname: ['database'],
  user: ['username'],
  password: [],
  passfile: [],
  service: [],
  options: [],
  schema: [],
  currentSchema: ['search_path', 'schema_search_path'],
  timezone: [],
  application_name: [],
  target_session_attrs: ['targetServerType'],
  sslmode: [],
  ssl: ['tls', 'useSSL'],
  sslaccept: [],
  sslfactory: [],
  sslrootcert: ['sslca'],
  sslcert: [],
  sslkey: [],
  sslcrl: [],
  sslpassword: [],
  sslnegotiation: [],
  channel_binding: [],
  gssencmode: [],
  require_auth: [],
};

type Given = Params<keyof typeof KNOWN>;

const IGNORED = new RegExp(
  `^(?:${[
    '\\w*(?:timeout|pool|prepare|keepalive|cache|lifetime)\\w*|connectionlimit|pgbouncer|supa',
    'fallbackapplicationname|(?:client|character)?encoding|charset|useunicode|reconnect|workaround',
    'sslcompression|sslsni|uselibpqcompat|krbsrvname|gsslib|loadbalancehosts|hostrecheckseconds',
    'rewritebatchedinserts|defaultrowfetchsize|readonly|stringtype|binarytransfer|binaryparameters',
    'preferquerymode|defaultqueryexecmode|(?:assumemin)?serverversion|loggerlevel|autosave',
  ].join('|')})$`,
);

const RULES = { known: KNOWN, ignored: IGNORED };

const VARIABLES: Params<keyof typeof KNOWN> = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  service: 'PGSERVICE',
  options: 'PGOPTIONS',
  timezone: 'PGTZ',
  application_name: 'PGAPPNAME',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslcrl: 'PGSSLCRL',
  sslnegotiation: 'PGSSLNEGOTIATION',
  channel_binding: 'PGCHANNELBINDING',
  gssencmode: 'PGGSSENCMODE',
  require_auth: 'PGREQUIREAUTH',
};

const MODES = {
  ...TLS_MODES,
  'no-verify': TLS_MODES.require,
  true: TLS_MODES['verify-full'],
  1: TLS_MODES['verify-full'],
  false: TLS_MODES.disable,
  0: TLS_MODES.disable,
};

/** libpq's values, and then JDBC's. */
const WANTED: Record<string, PostgresAddress['wanted']> = {
  any: [undefined],
  'read-write': ['read-write'],
  'read-only': ['read-only'],
  primary: ['primary'],
  standby: ['standby'],
  'prefer-standby': ['standby', undefined],
  master: ['primary'],
  secondary: ['standby'],
  preferSecondary: ['standby', undefined],
  preferPrimary: ['primary', undefined],
};

/** The url wins over its service, and that over the environment. */
function givenBy(text: string): Given {
  const url = readUrl(text, POSTGRES_SCHEMES);
  const own: Given = { ...partsOf(url), ...readParams(url.params, RULES) };
  own.sslmode ??= modeByOtherName(own);
  if (own.sslmode === undefined) delete own.sslmode;
  const variables: Given = Object.fromEntries(
    Object.entries(VARIABLES).flatMap(([name, variable]) => {
      const value = process.env[variable];
      return value ? [[name, value]] : [];
    }),
  );
  const service = own.service ?? variables.service;
  return { ...variables, ...(service && readParams(serviceParams(service), RULES)), ...own };
}

function modeByOtherName({ ssl, sslaccept, sslfactory }: Given): string | undefined {
  return (
    choice('sslaccept', sslaccept, { strict: 'verify-full', accept_invalid_certs: 'require' }) ??
    choice('sslfactory', sslfactory, {
      'org.postgresql.ssl.NonValidatingFactory': 'require',
      'org.postgresql.ssl.DefaultJavaSSLFactory': 'verify-full',
    }) ??
    ssl
  );
}

function tlsOf(given: Given): Tls {
  const named = choice<TlsMode>('sslmode', given.sslmode, MODES);
  const files = {
    cert: given.sslcert ?? usualTlsFile('postgresql.crt'),
    key: given.sslkey ?? usualTlsFile('postgresql.key'),
    passphrase: given.sslpassword,
  };
  if (named?.use === 'disable') return named;
  if (given.sslrootcert === 'system') return { ...files, ...TLS_MODES['verify-full'] };
  const tls = withPrismaAuthority({
    ...files,
    ...(named ?? TLS_MODES.prefer),
    ca: given.sslrootcert ?? usualTlsFile('root.crt'),
    crl: given.sslcrl ?? usualTlsFile('root.crl'),
  });
  if (given.sslaccept === 'strict') return { ...tls, ...TLS_MODES['verify-full'] };
  // Wherever libpq has an authority, it checks the certificate against it.
  const checksSigner = tls.ca && tls.verify === 'nothing' && given.sslmode !== 'no-verify';
  return checksSigner ? { ...tls, verify: 'authority' } : tls;
}

/** These forbid ways of logging in, so to ignore one would be less safe than it says. */
function refuseUnsupported({ gssencmode, require_auth, host, hostaddr }: Given): void {
  const name =
    (gssencmode === 'require' && 'gssencmode=require') ||
    (require_auth && 'require_auth') ||
    (host && hostaddr && host !== hostaddr && 'hostaddr beside another host');
  if (name) throw badUrl(`or its PG variables ask for ${name}, which is not supported. Remove it.`);
}

/** Gives a connection string the meaning that libpq would, with its variables and files. */
export function postgresAddress(settings: AddressSettings): PostgresAddress {
  const given = givenBy(settings.url);
  refuseUnsupported(given);
  const user = given.user ?? userInfo().username;
  const { searchPath, others } = splitOptions(given.options ?? '');
  if (given.schema && given.currentSchema && given.schema !== given.currentSchema)
    throw badUrl('names a schema and a different search path. Remove one.');
  // Prisma's `schema` is one exact name, and JDBC's is a search path.
  const schema = given.schema ? `"${given.schema.replaceAll('"', '""')}"` : given.currentSchema;
  const path = schema ?? searchPath;
  const tls = withTlsSetting(tlsOf(given), settings.tls);
  const negotiation = choice('sslnegotiation', given.sslnegotiation, {
    postgres: 'postgres',
    direct: 'direct',
  } as const);
  if (negotiation === 'direct' && tls.use !== 'require')
    throw badUrl('has sslnegotiation=direct, which needs sslmode=require or stricter.');
  return {
    endpoints: endpointsOf({ host: given.hostaddr ?? given.host, port: given.port }, 5432),
    database: given.dbname ?? user,
    schema: schema?.replaceAll('"', '') === 'public' ? undefined : schema,
    user,
    password: settings.password || (given.password ?? ''),
    tls,
    settings: {
      ...(path !== undefined && { search_path: path }),
      ...(given.timezone && { timezone: given.timezone }),
    },
    options: others,
    passwordFile: given.passfile ?? '~/.pgpass',
    applicationName: given.application_name ?? 'hintgate',
    channelBinding:
      choice('channel_binding', given.channel_binding, {
        disable: 'disable',
        prefer: 'prefer',
        require: 'require',
      } as const) ?? 'prefer',
    negotiation: negotiation ?? 'postgres',
    wanted: choice('target_session_attrs', given.target_session_attrs, WANTED) ?? [undefined],
  };
}
