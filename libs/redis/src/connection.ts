import type { TlsOptions } from '@hintgate/connect/tls';
import { messageOf } from '@hintgate/protocol';
import { Redis, type RedisOptions } from 'ioredis';
import { TlsConnector } from './tls-connector';

/** The name of every key and channel starts with this. */
export const PREFIX = 'hintgate';

export interface RedisAddress {
  url: string;
  /** For a rediss:// URL. */
  tls?: TlsOptions | undefined;
}

/** The server is there, and will not do what it was asked until someone changes its settings. */
export const isRefusal = (error: unknown): boolean =>
  /NOPERM|NOAUTH|WRONGPASS|unknown command|can't (?:run|access|publish)|ACL failure/.test(
    messageOf(error),
  );

/** By default a command fails at once while there is no connection, and is never sent twice. */
export function connect({ url, tls }: RedisAddress, options: RedisOptions = {}): Redis {
  const redis = new Redis(url, {
    ...(url.startsWith('rediss:') && { tls: tls ?? {}, Connector: TlsConnector }),
    connectionName: PREFIX,
    // The ready check sends INFO, which hosted servers often forbid.
    enableReadyCheck: false,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    retryStrategy: () => 500,
    disconnectTimeout: 100,
    ...options,
  } as RedisOptions & { replyMapping?: 'legacy' });
  // Faults reach whoever sent a command. Without a listener, the client would also print them.
  return redis.on('error', () => {});
}

/** All databases of a server share its channels, so the name keeps their teams apart. */
export function channelOf(redis: Redis, name: string): string {
  return `${PREFIX}:${redis.options.db ?? 0}:${name}`;
}

type Script<Result> = (redis: Redis, ...keysAndArgs: (string | number)[]) => Promise<Result>;

/** A Lua script as a function. Its text is sent once on each connection. */
export function script<Result>(name: string, numberOfKeys: number, lua: string): Script<Result> {
  return (redis, ...keysAndArgs) => {
    if (!(name in redis)) redis.defineCommand(name, { numberOfKeys, lua });
    const command = Reflect.get(redis, name) as (...args: unknown[]) => Promise<Result>;
    return command.apply(redis, keysAndArgs);
  };
}
