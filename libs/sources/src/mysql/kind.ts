import { MYSQL_SCHEMES, mysqlAddress } from '@hintgate/connect/mysql/address';
import { MYSQL } from '@hintgate/sql/dialects';
import { serverKind } from '../server/kind';

export const mysqlKind = serverKind({
  type: 'mysql',
  dialect: MYSQL,
  schemes: MYSQL_SCHEMES,
  addressOf: mysqlAddress,
  loadEngine: async (context) => (await import('./engine')).mysqlEngine(context),
});
