import { TLS_MODES, tlsOptions, withTlsSetting } from '@hintgate/connect/tls';
import type { RedisAddress } from '@hintgate/redis/connection';
import { configError, type Config } from '../config/load';

export function redisAddress(url: string, config: Config): RedisAddress {
  const { redis_tls, file, folder } = config;
  if (!redis_tls) return { url };
  if (!url.startsWith('rediss:'))
    throw configError(file, '"redis_tls" needs a rediss:// URL, since redis:// is plain text.');
  return { url, tls: tlsOptions(withTlsSetting(TLS_MODES.require, redis_tls), folder) };
}
