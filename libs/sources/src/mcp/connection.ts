import { HintgateError, isObject } from '@hintgate/protocol';
import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { version } from '../../../../package.json';
import { fetchWithinOrigin, unreachable } from '../hint/upstream';
import type { OpenContext } from '../kind';
import { RESULT_BYTES, resultTooLarge } from '../perform';
import type { McpSettings } from './kind';

/** One connection to an upstream server. Once `lost` has aborted, make another. */
export interface Connection {
  client: Client;
  ready: Promise<void>;
  /** Says why calls on it can no longer be answered. */
  lost: AbortController;
}

function transportOf(
  settings: McpSettings,
  { folder, info }: OpenContext,
  lose: (why: HintgateError) => void,
): Transport {
  const { url, headers, command = '', args, env } = settings;
  if (!url) {
    return new StdioClientTransport({
      command,
      args,
      env,
      cwd: folder,
      stderr: 'ignore',
      maxBufferSize: RESULT_BYTES,
    });
  }
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    async fetch(target, init = {}) {
      // Nothing is wanted from the server's own stream, and it would use up the size cap.
      if ((init.method ?? 'GET') === 'GET') return new Response(null, { status: 405 });
      const response = await fetchWithinOrigin(new URL(target), init, () => lose(resultTooLarge()));
      if (!response.body || !response.headers.get('content-type')?.includes('event-stream'))
        return response;
      // Left to the SDK, a call whose stream is cut would wait out its whole timeout.
      const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
      response.body.pipeTo(writable).catch((error: unknown) => {
        if (!init.signal?.aborted) lose(unreachable(info.name, isObject(error) ? error : {}));
      });
      return new Response(readable, response);
    },
  });
}

export function connect(settings: McpSettings, context: OpenContext): Connection {
  const { protocol } = settings;
  const { name, timeoutMs } = context.info;
  const mode = protocol === 'auto' || protocol === 'legacy' ? protocol : { pin: protocol };
  const client = new Client({ name: 'hintgate', version }, { versionNegotiation: { mode } });
  const lost = new AbortController();
  const lose = (why: HintgateError): void => lost.abort(why);
  lost.signal.addEventListener('abort', () => void client.close().catch(() => {}));
  client.onclose = () => lose(unreachable(name, { code: 'it closed the connection' }));
  client.onerror = ({ message }) => {
    if (/buffer.*(?:size|exceed)/i.test(message)) lose(resultTooLarge());
  };
  const ready = client
    .connect(transportOf(settings, context, lose), { timeout: timeoutMs })
    .catch((error: unknown) => {
      const why = error instanceof HintgateError ? error : unreachable(name, error);
      lose(why);
      throw why;
    });
  return { client, ready, lost };
}
