import { HintgateError, isObject, LIMITS } from '@hintgate/protocol';
import { PARAMS_LEVEL } from '@hintgate/text/lenient-parse';
import type { Exchange } from '../methods/exchange';
import { isMethod } from '../methods/invoker';
import { faultOf } from '../rpc/json-rpc';

/** The HTTP headers that bear on an MCP message. Stdio has none. */
export type McpHeaders = Record<string, string | string[] | undefined>;

/** MCP's methods have a slash where ours have a dot. A client's own header settles the rest. */
export function isMcp(body: unknown, headers?: McpHeaders): boolean {
  if (Array.isArray(body)) {
    const isBatch = body.length > 0 && body.length <= LIMITS.batchEntries;
    return isBatch && body.every((message) => isObject(message) && isMcp(message, headers));
  }
  if (!isObject(body)) return false;
  const { method } = body;
  if (method === undefined) return 'jsonrpc' in body && ('result' in body || 'error' in body);
  if (typeof method !== 'string' || isMethod(method)) return false;
  if (method.includes('/') || method === 'initialize' || method === 'ping') return true;
  return headers?.['mcp-protocol-version'] !== undefined;
}

/** Mends what clients get wrong with only one meaning, and returns any fault that remains. */
export function mendMessage(
  message: Record<string, unknown>,
  { jsonText }: Exchange,
): HintgateError | undefined {
  const { method, params, id } = message;
  message.jsonrpc ??= '2.0';
  if (params === null) delete message.params;
  if (typeof method !== 'string') return undefined;
  if (id === undefined && method.startsWith('notifications/')) return undefined;
  if (isObject(params)) {
    if (params.arguments === null || params.arguments === '') delete params.arguments;
    try {
      if (typeof params.arguments === 'string')
        params.arguments = jsonText.read(params.arguments, PARAMS_LEVEL) ?? params.arguments;
    } catch (pastLimit) {
      return pastLimit as HintgateError;
    }
  }
  const fault = faultOf(message);
  if (fault || typeof id === 'string' || Number.isSafeInteger(id)) return fault;
  const remedy = 'In MCP, "id" is a string or an integer below 2^53. Send this one as a string.';
  return new HintgateError('request', 'invalid_request', remedy);
}
