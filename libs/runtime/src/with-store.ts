import type { Store } from '@hintgate/store/connection';
import { loadConfig, type Config, type ConfigOptions } from './config/load';
import { createLogger } from './log';
import { openConfiguredStore } from './store';

/** Revoking a key must not depend on the secrets of the sources, so only these settings are read. */
export function storeConfig({ config, dataDir, only = ['store'] }: ConfigOptions): Promise<Config> {
  return loadConfig({ config, dataDir, only });
}

/** For commands that work on the store alone, whether or not gateways are running. */
export async function withStore<T>(
  options: ConfigOptions,
  work: (store: Store, config: Config) => Promise<T>,
): Promise<T> {
  const config = await storeConfig(options);
  const store = await openConfiguredStore(config, createLogger('warn'));
  return work(store, config).finally(() => store.close());
}
