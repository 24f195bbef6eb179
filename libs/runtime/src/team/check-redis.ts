import { weaknessOf } from '@hintgate/connect/routes';
import { TLS_MODES } from '@hintgate/connect/tls';
import type { LinkWeakness } from '@hintgate/protocol';
import { redisFault } from '@hintgate/redis/diagnose';
import type { Config } from '../config/load';
import { redisAddress } from './redis-address';

export interface RedisCheck {
  fault: string | undefined;
  weakness: LinkWeakness | undefined;
}

export async function checkRedis(config: Config): Promise<RedisCheck> {
  const address = redisAddress(config.redis as string, config);
  const { protocol, hostname } = new URL(address.url);
  const route = { host: hostname.replace(/^\[|\]$/g, ''), encrypted: protocol === 'rediss:' };
  const mode = TLS_MODES[config.redis_tls?.verify === false ? 'require' : 'verify-full'];
  return { fault: await redisFault(address), weakness: weaknessOf(route, mode) };
}
