import { POSTGRES } from '@hintgate/sql/dialects';
import type { UrlRules } from '../server/address';
import { serverKind } from '../server/kind';

export const POSTGRES_URLS: UrlRules = {
  schemes: ['postgres', 'postgresql'],
  port: 5432,
  tlsModeVariable: 'PGSSLMODE',
  databaseDefaultsToUser: true,
};

export const postgresKind = serverKind({
  type: 'postgres',
  dialect: POSTGRES,
  urls: POSTGRES_URLS,
  loadEngine: async (context) => (await import('./engine')).postgresEngine(context),
});
