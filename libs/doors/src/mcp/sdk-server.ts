import { databaseNamed } from '@hintgate/engine/upkeep/granted-database';
import { invalidParams, type Caller, type HintgateError } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { didYouMean } from '@hintgate/text/nearest';
import {
  ProtocolError,
  Server,
  type CallToolResult,
  type GetPromptResult,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { GatewayPort } from '../gateway-port';
import type { Exchange } from '../methods/exchange';
import { callTool, followTrace, TOOLS, type ToolResult } from './call-tool';
import { getContext } from './context-tools';
import { SERVER_INFO } from './identity';
import { DESCRIBE_PROMPT, describeDatabaseText } from './knowledge-tool';
import { hasDescribePrompt, instructionsFor, offerTo, promptsFor } from './offer';
import { toolsFor } from './tool-list';

/** Who is at the other end of one SDK server: an HTTP request, or a stdio connection. */
export interface Peer {
  caller: Caller;
  hintHeader?: string;
  exchangeOf(requestId: string | number): Exchange;
}

/** Lists follow the caller's grants, and a config that may be reloaded. */
const CACHE_HINT = { ttlMs: 60_000, cacheScope: 'private' } as const;

const textIn = (json: Buffer[]): string => JSON.parse(Buffer.concat(json).toString()) as string;

function sdkResult({ json, isError }: ToolResult): CallToolResult {
  return { content: [{ type: 'text', text: textIn(json) }], ...(isError && { isError }) };
}

const promptOf = (text: string): GetPromptResult => ({
  messages: [{ role: 'user', content: { type: 'text', text } }],
});

function protocolError(error: HintgateError): ProtocolError {
  const { code, message, data } = error.toJSON();
  return new ProtocolError(code, message, data);
}

export function sdkServer(gateway: GatewayPort, peer: Peer): Server {
  const { caller, hintHeader } = peer;
  const server = new Server(SERVER_INFO, {
    capabilities: { tools: {}, prompts: {} },
    instructions: instructionsFor(offerTo(gateway, caller)),
    cacheHints: {
      'server/discover': CACHE_HINT,
      'tools/list': CACHE_HINT,
      'prompts/list': CACHE_HINT,
    },
  });
  const exchangeOf = ({ mcpReq }: ServerContext): Exchange => {
    const exchange = peer.exchangeOf(mcpReq.id);
    followTrace(exchange, mcpReq._meta);
    return exchange;
  };

  server.setRequestHandler('tools/list', () => ({ tools: toolsFor(offerTo(gateway, caller)) }));

  server.setRequestHandler('tools/call', ({ params: { name, arguments: args = {} } }, context) => {
    const tool = TOOLS.get(name);
    if (tool) return callTool(gateway, tool, args, exchangeOf(context), hintHeader).then(sdkResult);
    const known = toolsFor(offerTo(gateway, caller)).map((listed) => listed.name);
    const error = invalidParams(
      'unknown_tool',
      `There is no tool "${clip(name, 80)}".${didYouMean(name, known)} The tools are ${known.join(', ')}.`,
    );
    const { id, door } = exchangeOf(context);
    gateway.invoker.refuse(id, door, caller, error);
    throw protocolError(error);
  });

  server.setRequestHandler('prompts/list', () => ({
    prompts: promptsFor(offerTo(gateway, caller)),
  }));

  server.setRequestHandler(
    'prompts/get',
    async ({ params: { name, arguments: args } }, context) => {
      // A form sends the fields that were left blank, too.
      const params = Object.fromEntries(Object.entries(args ?? {}).filter(([, value]) => value));
      try {
        const offer = offerTo(gateway, caller);
        if (name === DESCRIBE_PROMPT.name && hasDescribePrompt(offer)) {
          const database = databaseNamed(offer.databases, params.source);
          return promptOf(describeDatabaseText(database.name, params.topic));
        }
        const exchange = exchangeOf(context);
        const request = getContext({ params, skill: name, format: 'text' }, exchange);
        const text = textIn(
          await gateway.invoker.answer(request.method, request.params, exchange, request.textOf),
        );
        return promptOf(text);
      } catch (error) {
        throw protocolError(error as HintgateError);
      }
    },
  );
  return server;
}
