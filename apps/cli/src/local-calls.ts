import type { AuditLog } from '@hintgate/access/audit-log';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { Invoker, type InvokerPorts } from '@hintgate/doors/methods/invoker';
import { LIMITS, LOCAL_CALLER, type Logger } from '@hintgate/protocol';

/**
 * Calls methods as a tenant's local user, with a gateway's checks and its audit log, and with the
 * longest deadline. The caller gives the result its type.
 */
export function localCalls(
  handlers: InvokerPorts['handlers'],
  tenant: string,
  audit: AuditLog,
  log: Logger,
): (method: string, params: unknown) => Promise<never> {
  const invoker = new Invoker({ handlers, observe: (record) => audit.add(record), log });
  const caller = { ...LOCAL_CALLER, tenant };
  return (method, params) => {
    const exchange = new Exchange('cli', caller);
    exchange.timeoutMs = LIMITS.timeoutMs;
    return invoker.invoke(method, params, exchange) as Promise<never>;
  };
}
