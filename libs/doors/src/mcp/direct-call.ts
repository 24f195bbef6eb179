import { isObject } from '@hintgate/protocol';
import type { GatewayPort } from '../gateway-port';
import type { Exchange } from '../methods/exchange';
import { idOf, resultReply, type RpcReply } from '../rpc/json-rpc';
import { callTool, followTrace, TOOLS } from './call-tool';
import { SERVER_INFO } from './identity';
import type { McpHeaders } from './messages';
import type { Arguments } from './tool';

const MODERN = '2026-07-28';
const LEGACY = new Set<unknown>([
  undefined,
  '2025-11-25',
  '2025-06-18',
  '2025-03-26',
  '2024-11-05',
]);

const RESERVED = 'io.modelcontextprotocol/';
const VERSION = `${RESERVED}protocolVersion`;
const CAPABILITIES = `${RESERVED}clientCapabilities`;
const CLIENT = `${RESERVED}clientInfo`;

const LEGACY_END = '}';
const MODERN_END = `,"resultType":"complete","_meta":${JSON.stringify({ [`${RESERVED}serverInfo`]: SERVER_INFO })}}`;

/** Whether the SDK would accept this `_meta`, and do nothing because of it. */
function isPlainMeta(meta: Arguments): boolean {
  for (const key in meta) {
    const value = meta[key];
    if (key === VERSION) continue;
    if (key === CAPABILITIES) {
      if (!isObject(value)) return false;
      for (const name in value) if (!isObject(value[name])) return false;
    } else if (key === CLIENT) {
      if (!isObject(value) || typeof value.name !== 'string' || typeof value.version !== 'string')
        return false;
    } else if (key === 'progressToken') {
      if (typeof value !== 'string' && !Number.isSafeInteger(value)) return false;
    } else if (key.startsWith(RESERVED)) return false;
  }
  return true;
}

/** How the reply ends in the request's era, or undefined unless the request is plainly of one. */
function endingFor(
  name: unknown,
  meta: Arguments | undefined,
  headers: McpHeaders | undefined,
): string | undefined {
  if (meta && !isPlainMeta(meta)) return undefined;
  const version = headers?.['mcp-protocol-version'];
  if (meta?.[VERSION] === undefined) return LEGACY.has(version) ? LEGACY_END : undefined;
  if (meta[VERSION] !== MODERN || meta[CAPABILITIES] === undefined) return undefined;
  const agrees =
    !headers ||
    (version === MODERN && headers['mcp-method'] === 'tools/call' && headers['mcp-name'] === name);
  return agrees ? MODERN_END : undefined;
}

/**
 * Answers a well-formed `tools/call` as the SDK would, at a fraction of its cost. Anything else
 * gets undefined, and is left to the SDK.
 */
export function directCall(
  gateway: GatewayPort,
  message: Record<string, unknown>,
  exchange: Exchange,
  headers?: McpHeaders,
  hintHeader?: string,
): Promise<RpcReply> | undefined {
  const { method, params } = message;
  if (method !== 'tools/call' || !isObject(params)) return undefined;
  for (const key in message) {
    if (key !== 'jsonrpc' && key !== 'id' && key !== 'method' && key !== 'params') return undefined;
  }
  for (const key in params) {
    if (key !== 'name' && key !== 'arguments' && key !== '_meta') return undefined;
  }
  const { name, arguments: args = {}, _meta: meta } = params;
  const tool = TOOLS.get(name);
  if (!tool || !isObject(args) || (meta !== undefined && !isObject(meta))) return undefined;
  const end = endingFor(name, meta, headers);
  if (end === undefined) return undefined;

  followTrace(exchange, meta);
  return callTool(gateway, tool, args, exchange, hintHeader).then(({ json, isError }) =>
    resultReply(
      idOf(message),
      json,
      '{"content":[{"type":"text","text":',
      `}]${isError ? ',"isError":true' : ''}${end}`,
    ),
  );
}
