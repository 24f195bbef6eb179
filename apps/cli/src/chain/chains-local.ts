import { AuditLog } from '@hintgate/access/audit-log';
import { chainHandlers } from '@hintgate/chains/handlers';
import type { chainMethods, ParamsOf, ResultOf } from '@hintgate/protocol';
import { loadConfig, type ConfigOptions } from '@hintgate/runtime/config/load';
import { createLogger } from '@hintgate/runtime/log';
import { openConfiguredStore } from '@hintgate/runtime/store';
import { chainStore } from '@hintgate/store/chains/chain-store';
import { localCalls } from '../local-calls';

export type CallChains = <Name extends keyof typeof chainMethods>(
  method: Name,
  params: ParamsOf<Name>,
) => Promise<ResultOf<Name>>;

function noContext(): never {
  throw new Error('context_hint needs a gateway.');
}

/**
 * Calls chain methods as a gateway would, with its checks and its audit log. It opens the store
 * alone, so that no source and no Redis needs to be up.
 */
export async function withChains(
  options: ConfigOptions & { tenant: string },
  job: (call: CallChains) => Promise<void>,
): Promise<void> {
  const log = createLogger('warn');
  const config = await loadConfig({ ...options, only: ['store', 'audit'] });
  const store = await openConfiguredStore(config, log);
  const audit = new AuditLog(() => store, config, log);
  const chains = chainStore(store);
  const handlers = chainHandlers({ store: chains, context: noContext });
  try {
    await job(localCalls(handlers, options.tenant, audit, log));
  } finally {
    await chains.close();
    await audit.close();
    await store.close();
  }
}
