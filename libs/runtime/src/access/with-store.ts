import type { Store } from '@hintgate/store/connection';
import { loadConfig, type Config, type ConfigOptions } from '../config/load';
import { createLogger } from '../log';
import { openConfiguredStore } from '../store';

/** For commands that work on the store alone, whether or not gateways are running. */
export async function withStore<T>(
  { config: file, dataDir }: ConfigOptions,
  work: (store: Store, config: Config) => Promise<T>,
): Promise<T> {
  const config = await loadConfig({ config: file, dataDir });
  const store = await openConfiguredStore(config, createLogger('warn'));
  return work(store, config).finally(() => store.close());
}
