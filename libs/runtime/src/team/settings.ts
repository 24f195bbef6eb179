import { z } from 'zod';

export const teamSettings = {
  redis: z
    .string()
    .regex(/^rediss?:\/\//, 'expected a redis:// or rediss:// URL')
    .optional()
    .describe('With it, sources are read by workers, and gateways share a cache.'),
};
