import { POSTGRES_SCHEMES, postgresAddress } from '@hintgate/connect/postgres/address';
import { POSTGRES } from '@hintgate/sql/dialects';
import { serverKind } from '../server/kind';

export const postgresKind = serverKind({
  type: 'postgres',
  dialect: POSTGRES,
  schemes: POSTGRES_SCHEMES,
  addressOf: postgresAddress,
  loadEngine: async (context) => (await import('./engine')).postgresEngine(context),
});
