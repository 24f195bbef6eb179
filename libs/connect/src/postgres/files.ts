import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Address, Endpoint } from '../address';
import { isSocket } from '../address';
import { pathFrom } from '../home';
import { badUrl, type ConnectionUrl } from '../url';

// The files in which libpq looks for what a connection string leaves out.

const linesOf = (path: string): string[] =>
  readFileSync(path, 'utf8')
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/);

/** A file of `~/.postgresql`, if it is there. */
export function usualTlsFile(name: string): string | undefined {
  const path = join(homedir(), '.postgresql', name);
  return existsSync(path) ? path : undefined;
}

/** The parameters under `[service]` in the service file. */
export function serviceParams(service: string): ConnectionUrl['params'] {
  const path = pathFrom('.', process.env.PGSERVICEFILE || '~/.pg_service.conf');
  const lines = existsSync(path) ? linesOf(path).map((line) => line.trim()) : [];
  const start = lines.indexOf(`[${service}]`);
  if (start < 0) throw badUrl(`names a service, or PGSERVICE does, that is not in ${path}.`);
  const end = lines.findIndex((line, at) => at > start && line.startsWith('['));
  return lines.slice(start + 1, end < 0 ? undefined : end).flatMap((line) => {
    const [, name, value = ''] = /^(\w+)=(.*)$/.exec(line) ?? [];
    return name === undefined ? [] : [[name, value]];
  });
}

const FIELD = String.raw`((?:[^:\\]|\\.)*)`;
const ENTRY = new RegExp(`^${Array.from({ length: 5 }, () => FIELD).join(':')}`);
const unescaped = (field: string): string => field.replace(/\\(.)/g, '$1');
const GROUP_OR_OTHERS = 0o077;

/** The first matching line's password. It is read at each login, so a changed file needs no restart. */
export function passwordFromFile(
  path: string,
  { host, port }: Endpoint,
  { database, user }: Address,
): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (process.platform !== 'win32' && stats.mode & GROUP_OR_OTHERS)
    throw new Error(
      `The password file ${path} is not used, since others can read it: chmod 600 it`,
    );
  const wanted = [
    isSocket(host) ? [host, 'localhost'] : [host],
    [String(port)],
    [database],
    [user],
  ];
  for (const line of linesOf(path)) {
    const fields = line.startsWith('#') ? undefined : ENTRY.exec(line)?.slice(1);
    const fits = (names: string[], at: number): boolean =>
      fields?.[at] === '*' || names.includes(unescaped(fields?.[at] ?? ''));
    if (fields && wanted.every(fits)) return unescaped(fields[4] ?? '');
  }
  return undefined;
}
