import type { HintgateError } from '@hintgate/protocol';
import {
  ReadBuffer,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { fetchWithinOrigin, unreachable } from '../hint/upstream';
import { RESULT_BYTES, resultTooLarge } from '../result';
import type { McpSettings } from './kind';

/** Ends one call and no other. The SDK hands `fault` to the caller as the error's `data`. */
function failCall(transport: Transport, id: number | string, fault: HintgateError): void {
  const error = { code: -32000, message: fault.message, data: fault };
  transport.onmessage?.({ jsonrpc: '2.0', id, error });
}

export function httpTransport(url: string, { headers }: McpSettings, source: string): Transport {
  const transport: Transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    async fetch(target, init = {}) {
      // Nothing is wanted from the server's own stream, and it would use up the size cap.
      if ((init.method ?? 'GET') === 'GET') return new Response(null, { status: 405 });
      const response = await fetchWithinOrigin(new URL(target), init);
      if (!response.body || !response.headers.get('content-type')?.includes('event-stream'))
        return response;
      // Left to the SDK, a call whose stream is cut would wait out its whole timeout.
      const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
      response.body.pipeTo(writable).catch((error: unknown) => {
        if (init.signal?.aborted) return;
        const { id } = JSON.parse((init.body as string | undefined) ?? '{}') as { id?: number };
        if (id !== undefined) failCall(transport, id, unreachable(source, error ?? {}));
      });
      return new Response(readable, response);
    },
  });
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
