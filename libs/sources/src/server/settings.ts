import { z } from 'zod';
import { databaseSettings } from '../database/settings';
import { commonSettings } from '../kind';

const tls = z.strictObject({
  ca: z
    .string()
    .optional()
    .describe("A PEM file of the authority that signed the server's certificate."),
  cert: z.string().optional().describe('A PEM file of a client certificate.'),
  key: z.string().optional().describe('A PEM file of its private key.'),
  verify: z.boolean().optional().describe("False accepts any server's certificate."),
});

export const serverSettings = z.strictObject({
  type: z.string(),
  ...commonSettings,
  ...databaseSettings,
  url: z.string().min(1).describe('As postgres://user@host/database, or mysql://.'),
  password: z.string().optional().describe('Needs no escaping, and wins over one in the url.'),
  schemas: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("Schemas to show. Default: all of them on PostgreSQL, the url's database on MySQL."),
  tls: z
    .union([z.boolean(), tls])
    .optional()
    .describe("Encrypts connections and verifies the server. Default: as the url's sslmode says."),
});

export type ServerSettings = z.output<typeof serverSettings>;
