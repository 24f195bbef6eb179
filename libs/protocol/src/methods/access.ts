import { z } from 'zod';
import type { MethodSpec } from '../method';

const level = z.enum(['none', 'read', 'write']);

export const accessMethods = {
  'access.whoami': {
    summary: 'Tells the caller who it is and what it may do.',
    permission: 'context',
    repeatable: true,
    params: z.strictObject({}),
    result: z.object({
      name: z.string(),
      tenant: z.string(),
      sources: z.array(z.string()).describe('Patterns, in which * stands for any text.'),
      scopes: z.array(z.string()),
      chains: level,
      documents: level,
      admin: z.boolean(),
      keyed: z.boolean().describe('Whether this gateway asks for a key.'),
      rate_limit: z.string().optional(),
      methods: z.array(z.string()).describe('The methods that it may call.'),
    }),
  },
} satisfies Record<string, MethodSpec>;
