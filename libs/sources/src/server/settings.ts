import { tlsFilesSetting } from '@hintgate/connect/tls';
import { z } from 'zod';
import { databaseSettings } from '../database/settings';
import { commonSettings } from '../kind';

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
    .describe(
      "Schemas to show. Default: all but a platform's own, or on MySQL the url's database.",
    ),
  tls: z
    .union([z.boolean(), tlsFilesSetting])
    .optional()
    .describe("Encrypts connections and verifies the server. Default: as the url's sslmode says."),
});

export type ServerSettings = z.output<typeof serverSettings>;
