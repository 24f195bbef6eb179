import { invalidParams, type HintgateError } from '@hintgate/protocol';

/** A connection string taken apart and decoded. A part that it leaves out is empty. */
export interface ConnectionUrl {
  user: string;
  password: string;
  hosts: { host: string; port: string }[];
  database: string;
  params: [name: string, value: string][];
}

/** JDBC puts its name before the scheme, and SQLAlchemy a driver's name after it. */
const SCHEME = /^(jdbc:)?([a-z][a-z\d]+)(\+\w+)?:\/\//i;
const AFTER_SCHEME = /^(?:([^/?#]*)@)?([^/?#@]*)(?:\/([^?#@]*))?(?:\?([^#]*))?$/;
const HOST = /^(?:\[([\w:.%]+)\]|([^\s:[\];=]*))(?::(\d*))?$/;

/** One of libpq's `name=value` pairs, whose value may be in single quotes. */
const KEYWORD = /\s*([a-z_]+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|((?:[^\s\\]|\\.)*))\s*/gsy;
const KEYWORD_START =
  /^(?:[a-z_]+=\S*\s+)*(?:host|hostaddr|port|dbname|user|password|service|sslmode)\s*=/;

const MISPLACED_PASSWORD = /(?:password|passwd|pwd)\s*=|:\/\/.*@/is;

/** Messages never quote the URL: where it is malformed, any part of it may be the password. */
export function badUrl(problem: string): HintgateError {
  return invalidParams('invalid_url', `The database's url ${problem}`);
}

/** Whether it looks like a connection string, of any driver's form, with a password in it. */
export const mayHoldPassword = (text: string): boolean =>
  /jdbc:|:.*@|(?:password|pwd)\s*=/is.test(text);

/** In lower case, and without `jdbc:` or a driver's name. Undefined for text that is no URL. */
export function schemeOf(text: string): string | undefined {
  if (KEYWORD_START.test(text.trim()) && !/;\s*[\w ]+=/.test(text)) return 'postgres';
  return SCHEME.exec(text.trim())?.[2]?.toLowerCase();
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw badUrl('has a % that starts no escape. Write %25, or use the "password" setting.');
  }
}

function splitAt(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

function readKeywords(text: string): ConnectionUrl {
  const pairs = [...text.matchAll(KEYWORD)];
  if (pairs.map(([pair]) => pair).join('') !== text)
    throw badUrl('is no list of name=value. Put a value that has spaces in single quotes.');
  const params = pairs.map(([, name = '', quoted, bare = '']): [string, string] => [
    name,
    (quoted ?? bare).replace(/\\(.)/gs, '$1'),
  ]);
  return { user: '', password: '', hosts: [], database: '', params };
}

function readParts(given: string, schemes: string[]): ConnectionUrl {
  const text = given.trim();
  const form = `${schemes[0]}://user@host:port/database`;
  if (!schemes.includes(schemeOf(text) ?? '')) throw badUrl(`must be of the form ${form}.`);
  const [start, jdbc, , driver] = SCHEME.exec(text) ?? [];
  if (start === undefined) return readKeywords(text);

  const parts = AFTER_SCHEME.exec(text.slice(start.length));
  const [, login = '', authority = '', database = '', query = ''] = parts ?? [];
  const hosts = authority.split(',').map((host) => HOST.exec(host));
  // A password with a bare ? ends the host early, and leaves the real one, after its @, in the query.
  const spilled = /^[^=]*@/.test(query) || (!database && /@.*\//.test(query));
  if (!parts || spilled || hosts.includes(null)) {
    throw badUrl(
      `is not of the form ${form}. If its password has / # or ?, move that to the "password" setting.`,
    );
  }
  const [user, password] = splitAt(login, ':');
  // JDBC and SQLAlchemy write a space as +, which to libpq is a plus sign.
  const pairs = (jdbc || driver ? query.replaceAll('+', ' ') : query).split('&').filter(Boolean);
  return {
    user: decode(user),
    password: decode(password),
    hosts: hosts.map((host) => ({
      host: decode(host?.[1] ?? host?.[2] ?? ''),
      port: host?.[3] ?? '',
    })),
    database: decode(database),
    params: pairs.map((pair) => splitAt(pair, '=').map(decode) as [string, string]),
  };
}

/** Reads the forms that libpq, JDBC, Prisma and SQLAlchemy take. The usual scheme comes first. */
export function readUrl(given: string, schemes: string[]): ConnectionUrl {
  const url = readParts(given, schemes);
  // A wrong separator leaves the password in a name, which logs and the server's errors would show.
  const values = url.params.flatMap(([name, value]) => (/passw/i.test(name) ? [] : [value]));
  if ([url.user, url.database, ...values].some((it) => MISPLACED_PASSWORD.test(it))) {
    throw badUrl(
      'has a password inside another of its parts. Write ? before the first parameter, and & between them.',
    );
  }
  return url;
}
