import { serverKind } from '../server/kind';

export const mysqlKind = serverKind('mysql', async (context) => {
  const { mysqlEngine } = await import('./engine');
  return mysqlEngine(context);
});
