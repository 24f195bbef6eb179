import { tlsFilesSetting } from '@hintgate/connect/tls';
import * as z from 'zod';
import { databaseSettings } from '../database/settings';
import { commonSettings } from '../kind';

export const serverSettings = z.strictObject({
  type: z.string(),
  ...commonSettings,
  ...databaseSettings,
  url: z
    .string()
    .min(1)
    .describe(
      'A connection string such as postgres://user@host/database, in the form of libpq, mysql, JDBC, SQLAlchemy or Prisma.',
    ),
  password: z
    .string()
    .optional()
    .describe('Needs no escaping, and wins over one in the url. It appears in no reply or log.'),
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
    .describe(
      "True, or an object, requires TLS and verifies the server whatever the url says, and false turns TLS off. Default: as the url's sslmode says.",
    ),
});

export type ServerSettings = z.output<typeof serverSettings>;
