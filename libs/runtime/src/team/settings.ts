import { tlsFilesSetting } from '@hintgate/connect/tls';
import * as z from 'zod';

function isWellFormed(text: string): boolean {
  try {
    const { username, password, pathname } = new URL(text);
    decodeURIComponent(username + password);
    return /^\/?\d*$/.test(pathname) && !text.includes('#');
  } catch {
    return false;
  }
}

const redisUrl = z
  .string()
  .regex(/^rediss?:\/\//, { error: 'expected a redis:// or rediss:// URL', abort: true })
  .refine(
    isWellFormed,
    'expected redis://[USER:PASSWORD@]HOST[:PORT][/NUMBER], with the password percent-encoded',
  );

export const teamSettings = {
  redis: redisUrl
    .optional()
    .describe(
      'Turns on team mode: workers read the sources, and gateways share a cache. Written as redis://[USER:PASSWORD@]HOST[:PORT][/NUMBER], or rediss:// for TLS, with one team for each number. HINTGATE_REDIS replaces it. Read at start.',
    ),
  redis_cache: redisUrl
    .optional()
    .describe(
      "A Redis server for the shared cache alone. Without it, the queue's is used. Read at start.",
    ),
  redis_tls: tlsFilesSetting
    .optional()
    .describe(
      'Certificates for a rediss:// URL under "redis", and for "redis_cache" too. Read at start.',
    ),
  redis_cache_mb: z
    .number()
    .positive()
    .default(64)
    .describe(
      "The size of the shared cache, which also keeps under a quarter of the server's maxmemory. Read at start.",
    ),
};
