import type { Logger, WriteOptions, WriteOutcome } from '@hintgate/protocol';
import type { Connection, Job, Store } from './connection';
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
    async write<Tables, T>(lock: string, job: Job<Tables, T>, options: WriteOptions = {}) {
      let outcome: WriteOutcome = 'not_written';
      const jobInTime: Job<Tables, T> = async (db) => {
        const value = await job(db);
        options.deadline?.beginCommit();
        // If the connection fails from here on, the commit may or may not have reached the disk.
        outcome = 'unknown';
        return value;
      };
      options.deadline?.beginWrite();
      return connection
        .write(lock, jobInTime, options)
        .catch((error: unknown) => storeFault(error, outcome));
    },
  };
  try {
    return { ...guarded, id: await migrate(guarded) };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
