import type { Logger } from '@hintgate/protocol';
import type { Connection, Store } from './connection';
import { storeFault } from './faults';
import { migrate } from './migrations';

export type StoreLocation = { file: string } | { url: string };

export async function openStore(location: StoreLocation, log: Logger): Promise<Store> {
  const connection =
    'url' in location
      ? (await import('./postgres-connection')).connectPostgres(location.url, log)
      : await (await import('./sqlite-connection')).connectSqlite(location.file);
  const guarded: Connection = {
    ...connection,
    read: (job) => connection.read(job).catch(storeFault),
    write: (lock, job) => connection.write(lock, job).catch(storeFault),
  };
  try {
    return { ...guarded, id: await migrate(guarded) };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
