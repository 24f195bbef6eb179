import { HintgateError } from '@hintgate/protocol';
import { Client, ProtocolError, SdkHttpError } from '@modelcontextprotocol/client';
import { version } from '../../../../package.json';
import { statusFault, unreachable } from '../hint/upstream';
import type { OpenContext } from '../kind';
import type { McpSettings } from './kind';
import { httpTransport, stdioTransport } from './transports';

/** With these, a server says that it has lost the protocol session. */
const SESSION_LOST = [400, 404];

/** One connection to an upstream server, which many calls share. */
export class UpstreamConnection {
  /** Once false, new calls need another connection. Those under way still end on this one. */
  isUsable = true;
  #runningCalls = 0;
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
      ? httpTransport(url, settings, info.name)
      : stdioTransport(settings, folder);
    this.#ready = this.#client
      .connect(transport, { timeout: info.timeoutMs })
      .catch((error: unknown) => Promise.reject(this.#retire(error)));
  }

  /** It fails with a `ProtocolError` where the server itself refused the call. */
  async use<Result>(
    call: (client: Client) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    this.#runningCalls++;
    try {
      await this.#ready;
      return await call(this.#client);
    } catch (error) {
      if (error instanceof ProtocolError && error.data instanceof HintgateError) throw error.data;
      if (error instanceof ProtocolError || error instanceof HintgateError || signal.aborted)
        throw error;
      throw this.#retire(error);
    } finally {
      if (--this.#runningCalls === 0 && !this.isUsable) this.close().catch(() => {});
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
