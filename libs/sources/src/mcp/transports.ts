import { HintgateError } from '@hintgate/protocol';
import {
  isJSONRPCRequest,
  ReadBuffer,
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { fetchWithinOrigin, unreachable } from '../hint/upstream';
import { RESULT_BYTES, resultTooLarge } from '../result';
import type { McpSettings } from './kind';

/** For a server that names no wait of its own. A hint has seconds in all. */
const RECONNECTION = {
  initialReconnectionDelay: 100,
  reconnectionDelayGrowFactor: 2,
  maxReconnectionDelay: 1000,
  maxRetries: 2,
};

/** Ends one call and no other. The SDK hands `fault` to the caller as the error's `data`. */
function failCall(transport: Transport, id: number | string, fault: HintgateError): void {
  const error = { code: -32000, message: fault.message, data: fault };
  transport.onmessage?.({ jsonrpc: '2.0', id, error });
}

/** A running call whose server numbers its events, so that a closed stream can be taken up again. */
export interface ResumableCall {
  /** The last event that has arrived. */
  eventId?: string;
  /** Aborts when the call is over, or with the fault that is to end it. */
  over: AbortController;
}

/** Left to the SDK, a call whose stream has ended for good would wait out its whole timeout. */
class HttpTransport extends StreamableHTTPClientTransport {
  constructor(
    url: string,
    options: StreamableHTTPClientTransportOptions,
    private readonly source: string,
  ) {
    super(new URL(url), options);
  }

  override send(
    ...[message, options]: Parameters<StreamableHTTPClientTransport['send']>
  ): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    // A call that has had its answer by then takes no notice of this.
    const onRequestStreamEnd = (): void => {
      failCall(this, message.id, unreachable(this.source, { code: 'its stream ended early' }));
      options?.onRequestStreamEnd?.();
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Tells of the size cap before the SDK can take it for a lost connection. */
function watched(response: Response, tooLarge: (fault: HintgateError) => void): Response {
  if (!response.body || !response.headers.get('content-type')?.includes('event-stream'))
    return response;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  response.body.pipeTo(writable, { preventAbort: true }).catch((error: unknown) => {
    if (error instanceof HintgateError) tooLarge(error);
    writable.abort(error).catch(() => {});
  });
  return new Response(readable, response);
}

export function httpTransport(
  url: string,
  { headers }: McpSettings,
  source: string,
  calls: ReadonlySet<ResumableCall>,
): Transport {
  async function send(target: URL, init: RequestInit): Promise<Response> {
    return watched(await fetchWithinOrigin(target, init), (fault) => {
      const { id } = JSON.parse((init.body as string | undefined) ?? '{}') as { id?: number };
      if (id !== undefined) failCall(transport, id, fault);
    });
  }

  async function resume(target: URL, init: RequestInit): Promise<Response> {
    const eventId = new Headers(init.headers).get('last-event-id');
    const call = [...calls].find((it) => it.eventId === eventId);
    // Nothing is wanted from the server's own stream, nor from that of a call which is over.
    if (!call) return new Response(null, { status: 405 });
    const response = await fetchWithinOrigin(target, { ...init, signal: call.over.signal });
    return watched(response, (fault) => call.over.abort(fault));
  }

  const transport: Transport = new HttpTransport(
    url,
    {
      requestInit: { headers },
      reconnectionOptions: RECONNECTION,
      fetch: (target, init = {}) =>
        ((init.method ?? 'GET') === 'GET' ? resume : send)(new URL(target), init),
    },
    source,
  );
  return transport;
}

const NEWLINE = 10;
const EDGE_BYTES = 100;
/** A reply has three members, so its id stands before its result or after it. */
const ID_AT_EITHER_END = /^\{(?:"jsonrpc":"2\.0",)?"id":(\d+),|"id":(\d+)(?:,"jsonrpc":"2\.0")?\}$/;

/** Skips a line that is past the size cap, where the SDK's own buffer would end the server. */
class SkippingBuffer extends ReadBuffer {
  #line: Buffer[] = [];
  #bytes = 0;
  #edges: Buffer[] = [];

  constructor(private readonly skipped: (id: number) => void) {
    super({ maxBufferSize: Infinity });
  }

  override append(chunk: Buffer): void {
    for (let from = 0; from < chunk.length;) {
      const to = chunk.indexOf(NEWLINE, from) + 1 || chunk.length;
      this.#add(chunk.subarray(from, to));
      if (chunk[to - 1] === NEWLINE) this.#endLine();
      from = to;
    }
  }

  #add(part: Buffer): void {
    this.#line.push(part);
    this.#bytes += part.length;
    if (this.#bytes <= RESULT_BYTES) return;
    const kept = Buffer.concat([...this.#edges, ...this.#line.splice(0)]);
    this.#edges = [kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)];
  }

  #endLine(): void {
    for (const part of this.#line.splice(0)) super.append(part);
    const found = ID_AT_EITHER_END.exec(this.#edges.splice(0).join('').replace(/\s/g, ''));
    if (found) this.skipped(Number(found[1] ?? found[2]));
    this.#bytes = 0;
  }
}

export function stdioTransport({ command = '', args, env }: McpSettings, cwd: string): Transport {
  const transport = new StdioClientTransport({ command, args, env, cwd, stderr: 'ignore' });
  // The SDK has no option for this.
  const _readBuffer = new SkippingBuffer((id) => failCall(transport, id, resultTooLarge()));
  return Object.assign(transport, { _readBuffer });
}
