import { HintgateError } from '@hintgate/protocol';
import {
  Client,
  ProtocolError,
  SdkHttpError,
  type RequestOptions,
} from '@modelcontextprotocol/client';
import { version } from '../../../../package.json';
import { statusFault, unreachable } from '../hint/upstream';
import type { OpenContext } from '../kind';
import type { McpSettings } from './kind';
import { httpTransport, stdioTransport, type ResumableCall } from './transports';

/** With these, a server says that it has lost the protocol session. */
const SESSION_LOST = [400, 404];

/** One connection to an upstream server, which many calls share. */
export class UpstreamConnection {
  /** Once false, new calls need another connection. Those under way still end on this one. */
  isUsable = true;
  readonly #calls = new Set<ResumableCall>();
  readonly #client: Client;
  readonly #ready: Promise<void>;
  readonly #source: string;
  readonly #advice: string | undefined;

  constructor(settings: McpSettings, { info, folder }: OpenContext) {
    const { protocol, url } = settings;
    const mode = protocol === 'auto' || protocol === 'legacy' ? protocol : { pin: protocol };
    this.#source = info.name;
    this.#advice = url ? undefined : 'Run its command by hand to see why.';
    this.#client = new Client({ name: 'hintgate', version }, { versionNegotiation: { mode } });
    this.#client.onclose = () => (this.isUsable = false);
    const transport = url
      ? httpTransport(url, settings, info.name, this.#calls)
      : stdioTransport(settings, folder);
    this.#ready = this.#client
      .connect(transport, { timeout: info.timeoutMs })
      .catch((error: unknown) => Promise.reject(this.#retire(error)));
  }

  /** It fails with a `ProtocolError` where the server itself refused the call. */
  async use<Result>(
    call: (client: Client, options: RequestOptions) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const running: ResumableCall = { over: new AbortController() };
    const stopped = new Promise<never>((_resolve, reject) => {
      running.over.signal.addEventListener('abort', () =>
        reject(running.over.signal.reason as Error),
      );
    });
    stopped.catch(() => {});
    this.#calls.add(running);
    try {
      await this.#ready;
      const onresumptiontoken = (eventId: string): void => void (running.eventId = eventId);
      return await Promise.race([call(this.#client, { signal, onresumptiontoken }), stopped]);
    } catch (error) {
      if (error instanceof ProtocolError && error.data instanceof HintgateError) throw error.data;
      if (error instanceof ProtocolError || error instanceof HintgateError || signal.aborted)
        throw error;
      throw this.#retire(error);
    } finally {
      // A server may hold a resumed stream open after its answer.
      if (running.eventId !== undefined) running.over.abort();
      this.#calls.delete(running);
      if (this.#calls.size === 0 && !this.isUsable) this.close().catch(() => {});
    }
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  /** Gives up this connection. If the error is of the kind `unavailable`, the retry opens another. */
  #retire(error: unknown): HintgateError {
    this.isUsable = false;
    if (!(error instanceof SdkHttpError)) return unreachable(this.#source, error, this.#advice);
    return SESSION_LOST.includes(error.status)
      ? unreachable(this.#source, { code: `HTTP ${error.status}` })
      : statusFault(this.#source, error.status);
  }
}
