import type { GatewayPort } from '../gateway-port';
import type { Exchange } from '../methods/exchange';
import { idOf, refusal, type RpcReply } from '../rpc/json-rpc';
import { directCall } from './direct-call';
import { mendMessage, type McpHeaders } from './messages';
import { completeError } from './sdk-errors';
import type { SdkHttp } from './sdk-http';

type Message = Record<string, unknown>;

/** MCP over HTTP. The SDK is loaded by the first message that needs it. */
export class McpHttpDoor {
  #sdk: Promise<SdkHttp> | undefined;

  constructor(private readonly gateway: GatewayPort) {}

  /** The reply to a faulty message or a well-formed tool call. Undefined leaves it to `throughSdk`. */
  direct(
    body: unknown,
    exchange: Exchange,
    headers: McpHeaders,
    hintHeader: string | undefined,
  ): RpcReply | Promise<RpcReply> | undefined {
    const { invoker } = this.gateway;
    const isBatch = Array.isArray(body);
    const fault = isBatch
      ? (body as Message[]).map((message) => mendMessage(message, exchange)).find(Boolean)
      : mendMessage(body as Message, exchange);
    if (fault) return refusal(invoker, exchange, idOf(body), fault);
    if (isBatch) return undefined;
    return directCall(this.gateway, body as Message, exchange, headers, hintHeader);
  }

  async throughSdk(
    body: unknown,
    exchange: Exchange,
    headers: McpHeaders,
    hintHeader: string | undefined,
    hungUp: AbortSignal,
  ): Promise<Response> {
    this.#sdk ??= import('./sdk-http').then(({ sdkHttp }) => sdkHttp(this.gateway));
    const peer = { caller: exchange.caller, hintHeader, exchangeOf: () => exchange };
    const response = await (await this.#sdk).answer(body, headers, peer, hungUp);
    if (!response.headers.get('content-type')?.startsWith('application/json')) return response;
    const replies: unknown = await response.json();
    for (const reply of [replies].flat()) completeError(this.gateway.invoker, reply, exchange);
    return Response.json(replies, { status: response.status });
  }

  async close(): Promise<void> {
    (await this.#sdk)?.close();
  }
}
