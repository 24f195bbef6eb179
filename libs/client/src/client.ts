import type { MethodName, ParamsOf, ResultOf, RpcError } from '@hintgate/protocol';
import { ConnectionError, GatewayError, HintgateError, TimeoutError } from './errors';
import { mayRetry, retryAfterMs, waitAfter, withIdempotencyKey } from './retry';

export type { ContextObject, ErrorKind, MethodName, ParamsOf, ResultOf } from '@hintgate/protocol';
export { ConnectionError, GatewayError, HintgateError, TimeoutError };

export interface CallOptions {
  /** For the whole call, retries included. Default 15,000, or a little over a `timeout_ms` param. */
  timeoutMs?: number;
  /** Default 3. */
  attempts?: number;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface ClientOptions extends Omit<CallOptions, 'signal'> {
  /** The gateway, with or without `/mcp`. Default `http://127.0.0.1:8000`. */
  url?: string;
  /** A key or an OAuth token. */
  key?: string;
  fetch?: typeof fetch;
}

/** Params may be left out where none is required. */
export type CallArguments<Name extends MethodName> =
  object extends ParamsOf<Name>
    ? [params?: ParamsOf<Name>, options?: CallOptions]
    : [params: ParamsOf<Name>, options?: CallOptions];

const TIMEOUT_MS = 15_000;
/** Time for the reply that a gateway sends at its own deadline to arrive. */
const REPLY_MS = 1000;

export class HintgateClient {
  private readonly endpoint: string;
  private lastId = 0;

  constructor(private readonly options: ClientOptions = {}) {
    const { url = 'http://127.0.0.1:8000' } = options;
    this.endpoint = `${url.replace(/\/+$/, '').replace(/(?<!\/)\/mcp$/, '')}/mcp`;
  }

  /** `mcp.context`: the context that the hints name. */
  context(...rest: CallArguments<'mcp.context'>): Promise<ResultOf<'mcp.context'>> {
    return this.call('mcp.context', ...rest);
  }

  /** `sql.query`: one read-only statement. */
  query(...rest: CallArguments<'sql.query'>): Promise<ResultOf<'sql.query'>> {
    return this.call('sql.query', ...rest);
  }

  /** Any method of the gateway. */
  call<Name extends MethodName>(
    method: Name,
    ...rest: CallArguments<Name>
  ): Promise<ResultOf<Name>>;
  async call(method: string, given: object = {}, options: CallOptions = {}): Promise<unknown> {
    const { signal } = options;
    if (signal?.aborted) throw signal.reason;
    const params = withIdempotencyKey(method, given as Record<string, unknown>);
    const body = JSON.stringify({ jsonrpc: '2.0', id: ++this.lastId, method, params }, exactly);
    const attempts = options.attempts ?? this.options.attempts ?? 3;
    const timeoutMs =
      options.timeoutMs ??
      this.options.timeoutMs ??
      Math.max(TIMEOUT_MS, (Number(params.timeout_ms ?? params.timeoutMs) || 0) + REPLY_MS);
    const end = performance.now() + timeoutMs;

    // The main thread of a plug-in may have fetch and no AbortController.
    const controller = typeof AbortController === 'function' ? new AbortController() : undefined;
    let stop!: (reason: unknown) => void;
    const stopped = new Promise<never>((_resolve, reject) => (stop = reject));
    const abort = (): void => stop(signal?.reason);
    const late = (): void =>
      stop(new TimeoutError('client_timeout', `${method} got no answer in ${timeoutMs} ms.`));
    const timers = [setTimeout(late, Math.min(timeoutMs, 2 ** 31 - 1))];
    signal?.addEventListener('abort', abort);
    stopped.catch(() => controller?.abort());
    try {
      for (let attempt = 1; ; attempt++) {
        const sent = this.send(body, options.headers, controller?.signal);
        const outcome = await Promise.race([stopped, sent]);
        if (!(outcome instanceof HintgateError)) return outcome.result;
        const wait = waitAfter(attempt, outcome);
        if (attempt >= attempts || !mayRetry(method, outcome) || performance.now() + wait >= end)
          throw outcome;
        await Promise.race([stopped, new Promise((go) => timers.push(setTimeout(go, wait)))]);
      }
    } finally {
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  private async send(
    body: string,
    extraHeaders: CallOptions['headers'],
    signal: AbortSignal | undefined,
  ): Promise<{ result: unknown } | HintgateError> {
    const { key, fetch: request = fetch } = this.options;
    const headers = {
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key.trim()}` }),
      ...inLowerCase(this.options.headers),
      ...inLowerCase(extraHeaders),
    };
    let response: Response;
    let text: string;
    try {
      response = await request(this.endpoint, {
        method: 'POST',
        headers,
        body,
        ...(signal && { signal }),
      });
      text = await response.text();
    } catch (cause) {
      const message =
        'The gateway cannot be reached. Check its URL, and for a browser that its "origins" list this page.';
      return new ConnectionError('unreachable', message, { cause });
    }
    const { status } = response;
    const facts = { status, retryAfterMs: retryAfterMs(response.headers?.get('retry-after')) };
    const { result, error } = replyIn(text);
    if (result !== undefined) return { result };
    if (error?.data?.reason) return new GatewayError(error, facts);
    const message = `The reply (HTTP ${status}) is not a gateway's. Check the URL, and any proxy on the way.`;
    return new ConnectionError('bad_reply', message, facts);
  }
}

/** So that a header replaces an earlier one. Given two spellings, fetch would join their values. */
function inLowerCase(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
}

/** The gateway takes integers beyond 2^53 as strings. */
function exactly(_key: string, value: unknown): unknown {
  if (typeof value !== 'bigint') return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

function replyIn(text: string): { result?: unknown; error?: RpcError } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}
