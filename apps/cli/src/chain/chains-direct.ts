import {
  chainMethods,
  Deadline,
  LIMITS,
  LOCAL_CALLER,
  Span,
  type Call,
  type Caller,
  type ParamsOf,
  type ResultOf,
} from '@hintgate/protocol';
import { chainHandlers, type ChainServices } from '@hintgate/chains/handlers';
import { parseParams } from '@hintgate/doors/methods/params';

export type CallChains = <Name extends keyof typeof chainMethods>(
  method: Name,
  params: ParamsOf<Name>,
  caller?: Caller,
) => Promise<ResultOf<Name>>;

/** The chain methods with no gateway around them, for whoever can open the store itself. */
export function directChains(services: ChainServices, usualCaller = LOCAL_CALLER): CallChains {
  const handlers = chainHandlers(services);
  return async (method, params, caller = usualCaller) => {
    const handler = handlers[method] as (params: unknown, call: Call) => Promise<never>;
    const deadline = new Deadline(LIMITS.timeoutMs);
    try {
      return await handler(parseParams(chainMethods[method], params), {
        id: method,
        caller,
        deadline,
        span: new Span(method),
        facts: {},
      });
    } finally {
      deadline.release();
    }
  };
}
