import type { SharedCounter } from '@hintgate/protocol';
import { PREFIX, script } from './connection';
import type { OptionalRedis } from './optional-redis';

const add = script<number>(
  'hintgateCount',
  1,
  `local total = redis.call('INCRBY', KEYS[1], ARGV[1])
  if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
  return total`,
);

export function redisCounter(server: OptionalRedis): SharedCounter {
  return {
    add: (key, amount, ttlMs) =>
      server.attempt((redis) => add(redis, `${PREFIX}:count:${key}`, amount, Math.ceil(ttlMs))),
  };
}
