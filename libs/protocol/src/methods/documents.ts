import { z } from 'zod';
import type { MethodSpec } from '../method';

/** The params of the `search` hint. */
export const searchParams = {
  weights: z
    .record(z.string(), z.number().min(0))
    .optional()
    .describe('`search`: a factor for each document type.'),
  filter: z.record(z.string(), z.json()).optional().describe('`search`: metadata that must match.'),
  items: z
    .array(z.looseObject({ id: z.string(), text: z.string() }))
    .optional()
    .describe('`search`: documents that exist for this request alone.'),
};

export const documentMethods = {} satisfies Record<string, MethodSpec>;
