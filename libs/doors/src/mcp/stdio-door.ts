import type { Readable } from 'node:stream';
import { HintgateError, isObject, LOCAL_CALLER } from '@hintgate/protocol';
import { parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { GatewayPort } from '../gateway-port';
import { newRequestId, type Exchange } from '../methods/invoker';
import { answerRpc, cancel, idOf, refusal, type RpcId } from '../rpc/json-rpc';
import { bodyTooLarge, parseBody } from '../rpc/parse-body';
import { directCall } from './direct-call';
import { readLines } from './lines';
import { isMcp, mendMessage } from './messages';
import { completeError } from './sdk-errors';
import { sdkServer } from './sdk-server';

/** Requests that were piped in get this long to finish. A client waits 2 s before it kills. */
const GRACE_MS = 1500;

const newExchange = (): Exchange => ({
  id: newRequestId(),
  door: 'stdio',
  caller: LOCAL_CALLER,
  deadlines: [],
});

/**
 * MCP, and our own methods, a message to a line. It stands in for the SDK's stdio transport, which
 * rounds long integers, says nothing of a bad line, and drops running requests when the input ends.
 */
export class StdioDoor {
  /** The requests that still await a reply. */
  readonly #running = new Map<RpcId | Exchange, Exchange>();
  #onIdle: (() => void) | undefined;
  readonly #sdk: Transport = {
    start: () => Promise.resolve(),
    close: () => Promise.resolve(),
    send: (message) => {
      completeError(this.gateway.invoker, message, this.#exchangeOf(idOf(message)));
      if ('method' in message) this.write(`${JSON.stringify(message)}\n`);
      else this.#reply(idOf(message), JSON.stringify(message));
      return Promise.resolve();
    },
  };

  constructor(
    private readonly gateway: GatewayPort,
    private readonly write: (text: string) => void,
  ) {}

  /** Resolves when the input has ended, and each request is answered or cancelled. */
  async serve(input: Readable): Promise<void> {
    const exchangeOf = (id: RpcId): Exchange => this.#exchangeOf(id);
    const sdk = serveStdio(() => sdkServer(this.gateway, { caller: LOCAL_CALLER, exchangeOf }), {
      transport: this.#sdk,
      onerror: ({ message }) => this.gateway.log.debug({ error: message }, 'MCP refused a message'),
    });
    await readLines(input, (line) => this.#receiveLine(line));
    const timer = setTimeout(() => this.cancelAll(), GRACE_MS);
    if (this.#running.size > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve));
    clearTimeout(timer);
    await sdk.close();
  }

  /** Each call then replies that it was cancelled. */
  cancelAll(): void {
    this.#running.forEach(cancel);
  }

  /** A request that is no longer running was cancelled while it waited for the SDK. */
  #exchangeOf(id: RpcId): Exchange {
    return this.#running.get(id) ?? { ...newExchange(), cancelled: true };
  }

  #receiveLine(line: string | undefined): void {
    try {
      if (line === undefined) throw bodyTooLarge();
      const body = parseBody(line);
      for (const message of Array.isArray(body) && isMcp(body) ? body : [body])
        this.#receive(message);
    } catch (error) {
      this.#refuse(newExchange(), null, error);
    }
  }

  #receive(body: unknown): void {
    const exchange = newExchange();
    try {
      if (isObject(body) && isMcp(body)) return this.#receiveMcp(body, exchange);
      const key = this.#track(idOf(body) ?? exchange, exchange);
      void answerRpc(this.gateway.invoker, body, exchange, undefined).then((reply) =>
        this.#reply(key, reply.body, exchange),
      );
    } catch (error) {
      this.#refuse(exchange, idOf(body), error);
    }
  }

  #refuse(exchange: Exchange, id: RpcId, thrown: unknown): void {
    const error =
      thrown instanceof HintgateError
        ? thrown
        : new HintgateError('request', 'invalid_request', 'This is not an MCP message.');
    this.write(`${String(refusal(this.gateway.invoker, exchange, id, error).body)}\n`);
  }

  #receiveMcp(body: Record<string, unknown>, exchange: Exchange): void {
    const fault = mendMessage(body);
    if (fault) throw fault;
    const { method, params } = body;
    const id = idOf(body);
    if (method === 'notifications/cancelled' && isObject(params))
      this.#forget(params.requestId as RpcId);
    // A subscription has no reply until it ends, so nothing waits for one.
    const awaitsReply = method !== undefined && id !== null && method !== 'subscriptions/listen';
    if (awaitsReply) this.#track(id, exchange);
    const direct = directCall(this.gateway.invoker, body, exchange);
    if (direct) return void direct.then((reply) => this.#reply(id, reply.body, exchange));
    try {
      this.#sdk.onmessage?.(parseJSONRPCMessage(body));
    } catch (error) {
      if (awaitsReply) this.#running.delete(id);
      throw error;
    }
  }

  #track<Key extends RpcId | Exchange>(key: Key, exchange: Exchange): Key {
    if (this.#running.has(key)) {
      const message = 'A request with this id is still running. Give each request its own.';
      throw new HintgateError('request', 'duplicate_id', message);
    }
    this.#running.set(key, exchange);
    return key;
  }

  /** A request that the client cancelled gets no reply. */
  #forget(id: RpcId): void {
    const exchange = this.#running.get(id);
    if (exchange) cancel(exchange);
    this.#running.delete(id);
  }

  #reply(key: RpcId | Exchange, json: string | Buffer, exchange?: Exchange): void {
    if (exchange && this.#running.get(key) !== exchange) return;
    this.write(`${String(json)}\n`);
    this.#running.delete(key);
    if (this.#running.size === 0) this.#onIdle?.();
  }
}
