import { endpointsOf, partsOf, type Address, type AddressSettings } from '../address';
import { choice, flag, readParams, type Params } from '../params';
import { TLS_MODES, withPrismaAuthority, withTlsSetting, type TlsMode } from '../tls';
import { badUrl, readUrl } from '../url';

export const MYSQL_SCHEMES = ['mysql', 'mariadb'];

export interface MysqlAddress extends Address {
  /** Without TLS, MySQL encrypts the password with a key that anyone on the way could replace. */
  allowsKeyRetrieval: boolean;
}

const KNOWN = {
  host: ['socket', 'unix_socket', 'socketPath'],
  port: [],
  dbname: ['database', 'db'],
  schema: ['currentSchema'],
  user: ['username'],
  password: ['passwd'],
  'ssl-mode': [],
  ssl: ['tls'],
  useSSL: [],
  requireSSL: [],
  sslaccept: [],
  ssl_disabled: [],
  ssl_verify_cert: ['verifyServerCertificate'],
  ssl_verify_identity: ['ssl_check_hostname'],
  'ssl-ca': ['sslrootcert', 'serverSslCert'],
  'ssl-cert': [],
  'ssl-key': [],
  sslpassword: [],
  allowPublicKeyRetrieval: ['get-server-public-key'],
};

type Given = Params<keyof typeof KNOWN>;

// Dates come back as the server's own text, so a driver's time zone for converting them is moot.
const IGNORED = new RegExp(
  `^(?:${[
    '\\w*(?:timeout|pool|prepstmt|keepalive|reconnect|cache|lifetime)\\w*|connectionlimit',
    'charset|encoding|characterencoding|charactersetresults|useunicode|collation',
    '(?:server|connection)?timezone|loc|parsetime|datestrings|zerodatetimebehavior',
    'uselegacydatetimecode|usejdbccomplianttimezoneshift|tinyint1isbit|\\w*bignumber\\w*',
    'rewritebatchedstatements|allowmultiqueries|multi(?:ple)?statements|interpolateparams',
    'createdatabaseifnotexist|autocommit|compress|usecompression|serverversion|permitmysqlscheme',
    'enabledtlsprotocols|tlsversions?|applicationname|programname|allownativepasswords',
  ].join('|')})$`,
);

const MODES = {
  DISABLED: TLS_MODES.disable,
  PREFERRED: TLS_MODES.prefer,
  REQUIRED: TLS_MODES.require,
  VERIFY_CA: TLS_MODES['verify-ca'],
  VERIFY_IDENTITY: TLS_MODES['verify-full'],
  ...TLS_MODES,
  'no-verify': TLS_MODES.require,
  'skip-verify': TLS_MODES.require,
  trust: TLS_MODES.require,
  true: TLS_MODES['verify-full'],
  1: TLS_MODES['verify-full'],
  false: TLS_MODES.disable,
  0: TLS_MODES.disable,
  // PlanetScale and TiDB Cloud hand out this one for Node.
  '{"rejectUnauthorized":true}': TLS_MODES['verify-full'],
  '{"rejectUnauthorized":false}': TLS_MODES.require,
};

function modeOf(given: Given, hasAuthority: boolean): TlsMode {
  const is = (name: keyof Given): boolean | undefined => flag(name, given[name]);
  if (given.sslaccept === 'strict') return TLS_MODES['verify-full'];
  const named =
    choice('ssl-mode', given['ssl-mode'] ?? given.ssl, MODES) ??
    choice<TlsMode>('sslaccept', given.sslaccept, {
      strict: TLS_MODES['verify-full'],
      accept_invalid_certs: TLS_MODES.require,
    });
  if (named) return named;
  if (is('useSSL') === false || is('ssl_disabled')) return TLS_MODES.disable;
  if (is('ssl_verify_identity')) return TLS_MODES['verify-full'];
  if (is('ssl_verify_cert') ?? hasAuthority) return TLS_MODES['verify-ca'];
  const isRequired = is('requireSSL') ?? is('useSSL');
  return isRequired || given['ssl-cert'] ? TLS_MODES.require : TLS_MODES.prefer;
}

export function mysqlAddress(settings: AddressSettings): MysqlAddress {
  const url = readUrl(settings.url, MYSQL_SCHEMES);
  const given: Given = {
    ...partsOf(url),
    ...readParams(url.params, { known: KNOWN, ignored: IGNORED }),
  };
  // Prisma's template ends in ?schema=public, whichever the engine.
  const schema = given.schema === 'public' ? undefined : given.schema;
  const database = given.dbname ?? schema ?? '';
  if (schema !== undefined && schema !== database)
    throw badUrl('names a database and another schema, which on MySQL are one thing. Remove one.');
  const files = withPrismaAuthority({
    ...TLS_MODES.prefer,
    ca: given['ssl-ca'] === 'system' ? undefined : given['ssl-ca'],
    cert: given['ssl-cert'],
    key: given['ssl-key'],
    passphrase: given.sslpassword,
  });
  const mode = modeOf(given, Boolean(files.ca ?? given['ssl-ca']));
  return {
    endpoints: endpointsOf(given, 3306),
    database,
    user: given.user ?? '',
    password: settings.password ?? given.password ?? '',
    tls: withTlsSetting({ ...files, ...mode }, settings.tls),
    allowsKeyRetrieval: flag('allowPublicKeyRetrieval', given.allowPublicKeyRetrieval) ?? false,
  };
}
