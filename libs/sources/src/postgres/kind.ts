import { serverKind } from '../server/kind';

export const postgresKind = serverKind('postgres', async (context) => {
  const { postgresEngine } = await import('./engine');
  return postgresEngine(context);
});
