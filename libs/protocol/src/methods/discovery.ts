import * as z from 'zod';
import { jsonObjectSchema } from '../chain-object';
import type { MethodSpec } from '../method';

export const discoveryMethods = {
  'rpc.discover': {
    summary: 'Describes every method as an OpenRPC document.',
    permission: 'context',
    repeatable: true,
    params: z.strictObject({}),
    result: z.object({
      openrpc: z.string(),
      info: z.object({ title: z.string(), description: z.string(), version: z.string() }),
      methods: z.array(jsonObjectSchema),
    }),
  },
} satisfies Record<string, MethodSpec>;
