import type { Tls, TlsSetting } from './tls';
import { badUrl, type ConnectionUrl } from './url';

export interface Endpoint {
  /** A name, an IP address, or the path of a Unix socket. */
  host: string;
  port: number;
}

/** Where a database is, and how to log in to it. */
export interface Address {
  /** In the order in which they are tried. */
  endpoints: [Endpoint, ...Endpoint[]];
  /** Empty for a MySQL login that selects none. */
  database: string;
  /** The schemas that bare table names stand in, where a parameter such as `schema` chooses them. */
  schema?: string | undefined;
  user: string;
  password: string;
  tls: Tls;
}

/** What a config says of a database. `password` and `tls` win over the url. */
export interface AddressSettings {
  url: string;
  password?: string | undefined;
  tls?: TlsSetting | undefined;
}

export const CONNECT_TIMEOUT_MS = 5000;

export const isSocket = (host: string): boolean => host.startsWith('/');

/** Traffic to it never leaves this machine. */
export const isLocal = (host: string): boolean =>
  isSocket(host) || /^(?:localhost|127(?:\.\d+){3}|::1)$/i.test(host);

/** The parts before a URL's query, as the parameters that mean the same. Empty ones are left out. */
export function partsOf({ hosts, ...url }: ConnectionUrl): Record<string, string> {
  const parts = {
    host: hosts.map(({ host }) => host).join(),
    port: hosts.map(({ port }) => port).join(),
    dbname: url.database,
    user: url.user,
    password: url.password,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== ''));
}

/** Pairs two lists as libpq does: one port serves every host. A host may also carry its own. */
export function endpointsOf(
  { host: hostList = '', port: portList = '' }: { host?: string; port?: string },
  usualPort: number,
): Address['endpoints'] {
  const [hosts, ports] = [hostList.split(','), portList.split(',')];
  if (ports.length > 1 && ports.length !== hosts.length)
    throw badUrl(`has ${hosts.length} hosts and ${ports.length} ports. Give each host its port.`);
  return hosts.map((given, at) => {
    const [, host = given, ownPort] = /^([^:/]+|\[.*\]):(\d+)$/.exec(given) ?? [];
    const port = Number(ownPort || (ports[at] ?? ports[0]) || usualPort);
    if (!Number.isInteger(port) || port < 1 || port > 65_535)
      throw badUrl('has a port that is no number from 1 to 65535.');
    return { host: host.replace(/^\[|\]$/g, '') || 'localhost', port };
  }) as Address['endpoints'];
}
