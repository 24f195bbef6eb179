import { ERROR_CODES, HintgateError, isObject, type RpcError } from '@hintgate/protocol';
import type { Exchange } from '../methods/exchange';
import type { Invoker } from '../methods/invoker';

/** Gives an error of the SDK's own a `reason`, and records it, as for any other refusal. */
export function completeError(invoker: Invoker, reply: unknown, exchange: Exchange): void {
  if (!isObject(reply) || !isObject(reply.error)) return;
  const error = reply.error as unknown as RpcError;
  const data = isObject(error.data) ? error.data : undefined;
  if (data?.reason === undefined) {
    const refusal =
      error.code === ERROR_CODES.method
        ? new HintgateError(
            'method',
            'unknown_method',
            'Method not found. Of MCP, Hintgate serves tools and prompts; rpc.discover lists its own methods.',
          )
        : new HintgateError('request', 'invalid_mcp_request', error.message);
    invoker.refuse(exchange.id, exchange.door, exchange.caller, refusal);
    error.message = refusal.message;
    error.data = { ...data, reason: refusal.reason };
  }
  error.data.request_id = exchange.id;
}
