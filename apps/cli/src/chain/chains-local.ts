import { LOCAL_CALLER } from '@hintgate/protocol';
import { chainStore } from '@hintgate/store/chains/chain-store';
import { directChains, type CallChains } from './chains-direct';
import { loadConfig, type ConfigOptions } from '@hintgate/runtime/config/load';
import { createLogger } from '@hintgate/runtime/log';
import { openConfiguredStore } from '@hintgate/runtime/store';

/** Opens the store alone, so that no source and no Redis needs to be up. */
export async function withChains(
  options: ConfigOptions & { tenant: string },
  job: (call: CallChains) => Promise<void>,
): Promise<void> {
  const store = await openConfiguredStore(await loadConfig(options), createLogger('warn'));
  const context = (): never => {
    throw new Error('context_hint needs a gateway.');
  };
  try {
    await job(
      directChains(
        { store: chainStore(store), context },
        { ...LOCAL_CALLER, tenant: options.tenant },
      ),
    );
  } finally {
    await store.close();
  }
}
