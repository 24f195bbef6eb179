import { POSTGRES_SCHEMES } from '@hintgate/connect/postgres/address';
import { schemeOf } from '@hintgate/connect/url';
import { embeddingsSettings } from '@hintgate/embeddings/settings';
import { providersSettings } from '@hintgate/llm/settings';
import { sourceSettings } from '@hintgate/sources/kinds';
import * as z from 'zod';
import { accessSettings } from '@hintgate/access/settings';
import { teamSettings } from '../team/settings';

const skillSettings = z.strictObject({
  description: z.string().optional().describe('What it is for, as MCP clients list it.'),
  requires_context: z
    .union([z.array(z.string()), z.string()])
    .default([])
    .describe('The hints that it gathers. If one fails, so does the request.'),
  prompt: z.string().describe('{{context}} stands for the context, and {{name}} for a param.'),
});

/** hintgate.yaml. The JSON Schema that editors use is generated from it. */
export const configSchema = z.strictObject({
  ...teamSettings,
  store: z
    .string()
    .refine(
      (url) => POSTGRES_SCHEMES.includes(schemeOf(url) ?? ''),
      'expected a postgres:// URL; leave it out for SQLite',
    )
    .optional()
    .describe(
      'A postgres:// URL, for gateways on several hosts. Without it, the store is SQLite in the data folder. HINTGATE_STORE replaces it. Read at start.',
    ),
  sources: z
    .record(z.string().min(1), sourceSettings)
    .default({})
    .describe('The databases, folders and services that context comes from, by name.'),
  skills: z
    .record(z.string().min(1), skillSettings)
    .default({})
    .describe('Prompts that are filled with context, by name.'),
  providers: providersSettings,
  embeddings: embeddingsSettings,
  ...accessSettings,
  origins: z
    .array(z.union([z.string(), z.null()]).transform(String))
    .default([])
    .describe('Browser origins that may call. "null", as plug-ins send it, also needs a key.'),
  hosts: z
    .array(z.string())
    .default([])
    .describe('Names, beyond loopback ones, by which a gateway with no keys may be reached.'),
  max_rows: z.int().min(1).default(10_000).describe('The most rows that a request may ask for.'),
  cache_mb: z
    .number()
    .positive()
    .default(64)
    .describe("The size of each process's own cache. Read at start."),
});

export type Settings = z.output<typeof configSchema>;
