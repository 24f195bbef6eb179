import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { GatewayPort } from '../gateway-port';
import type { McpHeaders } from './messages';
import { sdkServer, type Peer } from './sdk-server';

export interface SdkHttp {
  answer(body: unknown, headers: McpHeaders, peer: Peer, signal: AbortSignal): Promise<Response>;
  /** Ends the streams that clients hold open. */
  close(): void;
}

/** Any Accept and Content-Type will do here, as for our own methods, though not for the SDK. */
function webRequest(given: McpHeaders, signal: AbortSignal): Request {
  const headers = new Headers({
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  });
  for (const name of ['mcp-protocol-version', 'mcp-method', 'mcp-name']) {
    if (given[name] !== undefined) headers.set(name, String(given[name]));
  }
  return new Request('http://localhost/mcp', { method: 'POST', headers, signal });
}

/** Both eras of MCP with no sessions: each request gets a server of its own. */
export function sdkHttp(gateway: GatewayPort): SdkHttp {
  const peers = new WeakMap<object, Peer>();
  const closing = new AbortController();
  const modern = createMcpHandler(
    ({ requestInfo }) => sdkServer(gateway, peers.get(requestInfo as Request) as Peer),
    { legacy: 'reject' },
  );
  return {
    async answer(parsedBody, headers, peer, signal) {
      const listens = headers['mcp-method'] === 'subscriptions/listen';
      const request = webRequest(
        headers,
        listens ? AbortSignal.any([signal, closing.signal]) : signal,
      );
      peers.set(request, peer);
      if (!(await isLegacyRequest(request, parsedBody)))
        return modern.fetch(request, { parsedBody });
      // The SDK's own fallback answers with an event stream, which not every client reads.
      const transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: undefined,
        enableJsonResponse: true,
      });
      const server = sdkServer(gateway, peer);
      await server.connect(transport);
      return transport.handleRequest(request, { parsedBody }).finally(() => void server.close());
    },
    close: () => closing.abort(),
  };
}
