import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HintgateError } from '@hintgate/protocol';
import { backUp } from '@hintgate/store/backup/backup';
import type { Counts } from '@hintgate/store/backup/format';
import { partialFileOf } from '@hintgate/store/backup/partial-files';
import { restore } from '@hintgate/store/backup/restore';
import type { ConfigOptions } from '@hintgate/runtime/config/load';
import { TRUST_MS } from '@hintgate/access/stored-keys';
import { storeConfig, withStore } from '@hintgate/runtime/with-store';

export interface UpkeepOptions extends ConfigOptions {
  force?: boolean;
}

const summary = (counts: Counts): string =>
  Object.entries(counts)
    .flatMap(([table, rows]) => (rows > 0 ? `${table} ${rows}` : []))
    .join(', ') || 'none';

export async function backUpTo(file: string, options: UpkeepOptions): Promise<string> {
  const { store: url, dataDir } = await storeConfig(options);
  // Opening would make an empty store, and its backup would pass for a good one.
  if (!url && !existsSync(join(dataDir, 'store.db'))) {
    const message = `There is no store in ${dataDir}. Give the --data-dir and --config of the gateway.`;
    throw new HintgateError('not_found', 'no_store', message);
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      rmSync(partialFileOf(file), { force: true });
      // With this listener gone, the signal ends the process as it would have.
      process.kill(process.pid, signal);
    });
  }
  const counts = await withStore(options, (store) => backUp(store, file, options.force ?? false));
  return `Wrote ${file}. Rows: ${summary(counts)}.`;
}

export async function restoreFrom(file: string, options: UpkeepOptions): Promise<string> {
  const counts = await withStore(options, (store) => restore(store, file, options.force ?? false));
  // By then, running gateways have seen the store's new id.
  await sleep(TRUST_MS);
  return `Restored ${file}. Rows: ${summary(counts)}.`;
}
