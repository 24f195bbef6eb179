import { AuditLog } from '@hintgate/access/audit-log';
import { chainHandlers } from '@hintgate/chains/handlers';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { Invoker } from '@hintgate/doors/methods/invoker';
import {
  LIMITS,
  LOCAL_CALLER,
  type chainMethods,
  type ParamsOf,
  type ResultOf,
} from '@hintgate/protocol';
import { loadConfig, type ConfigOptions } from '@hintgate/runtime/config/load';
import { createLogger } from '@hintgate/runtime/log';
import { openConfiguredStore } from '@hintgate/runtime/store';
import { chainStore } from '@hintgate/store/chains/chain-store';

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
  const config = await loadConfig(options);
  const store = await openConfiguredStore(config, log);
  const audit = new AuditLog(() => store, config, log);
  const invoker = new Invoker({
    handlers: chainHandlers({ store: chainStore(store), context: noContext }),
    observe: (record) => audit.add(record),
    log,
  });
  const caller = { ...LOCAL_CALLER, tenant: options.tenant };
  try {
    await job((method, params) => {
      const exchange = new Exchange('cli', caller);
      exchange.timeoutMs = LIMITS.timeoutMs;
      return invoker.invoke(method, params, exchange) as Promise<never>;
    });
  } finally {
    await audit.close();
    await store.close();
  }
}
