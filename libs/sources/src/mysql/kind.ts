import { MYSQL } from '@hintgate/sql/dialects';
import type { UrlRules } from '../server/address';
import { serverKind } from '../server/kind';

export const MYSQL_URLS: UrlRules = { schemes: ['mysql', 'mariadb'], port: 3306 };

export const mysqlKind = serverKind({
  type: 'mysql',
  dialect: MYSQL,
  urls: MYSQL_URLS,
  loadEngine: async (context) => (await import('./engine')).mysqlEngine(context),
});
