import { join } from 'node:path';
import type { Logger } from '@hintgate/protocol';
import type { Store } from '@hintgate/store/connection';
import { openStore } from '@hintgate/store/store';
import type { Config } from './config/load';

export function openConfiguredStore({ store, dataDir }: Config, log: Logger): Promise<Store> {
  return openStore(store ? { url: store } : { file: join(dataDir, 'store.db') }, log);
}
