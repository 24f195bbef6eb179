import type { Readable } from 'node:stream';
import { HintgateError, isObject, LIMITS, LOCAL_CALLER } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { GatewayPort } from '../gateway-port';
import { Exchange } from '../methods/exchange';
import { answerRpc, idOf, refusal, type RpcId } from '../rpc/json-rpc';
import { parseBody, type BodyText } from '../rpc/parse-body';
import { directCall } from './direct-call';
import { linesOf } from './lines';
import { isMcp, mendMessage } from './messages';
import { completeError } from './sdk-errors';
import { sdkServer } from './sdk-server';

/** Requests that were piped in get this long to finish. A client waits 2 s before it kills. */
const GRACE_MS = 1500;

/** Past this much output that the client has not read, no more input is taken until it does. */
const UNREAD_BYTES = LIMITS.unreadReplyBytes;

const newExchange = (): Exchange => new Exchange('stdio', LOCAL_CALLER);

/**
 * MCP, and our own methods, a message to a line. It stands in for the SDK's stdio transport, which
 * rounds long integers, says nothing of a bad line, and drops running requests when the input ends.
 */
export class StdioDoor {
  /** The requests that still await a reply. */
  readonly #running = new Map<RpcId | Exchange, Exchange>();
  #onIdle: (() => void) | undefined;
  #unreadBytes = 0;
  /** Resolves when the latest line has left. */
  #written = Promise.resolve();
  readonly #sdk: Transport = {
    start: () => Promise.resolve(),
    close: () => Promise.resolve(),
    send: (message) => {
      const id = idOf(message);
      const exchange = this.#exchangeOf(id);
      completeError(this.gateway.invoker, message, exchange);
      const parts = [Buffer.from(JSON.stringify(message))];
      if ('method' in message) this.#writeLine(parts);
      else this.#reply(id, parts, exchange);
      return Promise.resolve();
    },
  };

  constructor(
    private readonly gateway: GatewayPort,
    private readonly write: (bytes: Buffer, written: () => void) => void,
  ) {}

  /** Resolves when the input has ended, and each request is answered or cancelled. */
  async serve(input: Readable): Promise<void> {
    const exchangeOf = (id: RpcId): Exchange => this.#exchangeOf(id);
    const sdk = serveStdio(() => sdkServer(this.gateway, { caller: LOCAL_CALLER, exchangeOf }), {
      transport: this.#sdk,
      onerror: ({ message }) => this.gateway.log.debug({ error: message }, 'MCP refused a message'),
    });
    const pace = new Pace();
    for await (const line of linesOf(input)) {
      await this.#receiveLine(line);
      if (this.#unreadBytes > UNREAD_BYTES) await this.#written;
      if (pace.due) await pace.pause();
    }
    const timer = setTimeout(() => this.cancelAll(), GRACE_MS);
    if (this.#running.size > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve));
    clearTimeout(timer);
    await sdk.close();
  }

  /** Each call then replies that it was cancelled. */
  cancelAll(): void {
    for (const exchange of this.#running.values()) exchange.cancel();
  }

  /** A request that is no longer running was cancelled while it waited for the SDK. */
  #exchangeOf(id: RpcId): Exchange {
    const running = this.#running.get(id);
    if (running) return running;
    const cancelled = newExchange();
    cancelled.cancel();
    return cancelled;
  }

  async #receiveLine(line: BodyText): Promise<void> {
    try {
      const text = line.text();
      if (text.trim() === '') return;
      const body = await parseBody(text);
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
      void answerRpc(this.gateway.invoker, body, exchange, undefined).then(({ parts }) =>
        this.#replyUnlessCancelled(key, parts, exchange),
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
    this.#writeLine(refusal(this.gateway.invoker, exchange, id, error).parts);
  }

  #receiveMcp(body: Record<string, unknown>, exchange: Exchange): void {
    const fault = mendMessage(body, exchange);
    if (fault) throw fault;
    const { method, params } = body;
    const id = idOf(body);
    if (method === 'notifications/cancelled' && isObject(params))
      this.#forget(params.requestId as RpcId);
    // A subscription has no reply until it ends, so nothing waits for one.
    const awaitsReply = method !== undefined && id !== null && method !== 'subscriptions/listen';
    if (awaitsReply) this.#track(id, exchange);
    const direct = directCall(this.gateway, body, exchange);
    if (direct)
      return void direct.then(({ parts }) => this.#replyUnlessCancelled(id, parts, exchange));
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
    exchange?.cancel();
    if (exchange) this.gateway.invoker.outbox.release(exchange);
    this.#running.delete(id);
  }

  #replyUnlessCancelled(key: RpcId | Exchange, parts: Buffer[], exchange: Exchange): void {
    if (this.#running.get(key) === exchange) this.#reply(key, parts, exchange);
  }

  #reply(key: RpcId | Exchange, parts: Buffer[], exchange: Exchange): void {
    this.#writeLine(parts);
    void this.#written.then(() => this.gateway.invoker.outbox.release(exchange));
    this.#running.delete(key);
    if (this.#running.size === 0) this.#onIdle?.();
  }

  #writeLine(parts: Buffer[]): void {
    const line = Buffer.concat([...parts, Buffer.from('\n')]);
    this.#unreadBytes += line.length;
    this.#written = new Promise((resolve) =>
      this.write(line, () => {
        this.#unreadBytes -= line.length;
        resolve();
      }),
    );
  }
}
