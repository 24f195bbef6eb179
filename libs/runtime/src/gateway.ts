import { Engine } from '@hintgate/engine/engine';
import type { Caller, Handlers, HintsResult, Logger, methodTable } from '@hintgate/protocol';
import { historyStore } from '@hintgate/store/history/history-store';
import { startAccess, type Access } from '@hintgate/access/access';
import { chainHandlers } from '@hintgate/chains/handlers';
import { chainStore } from '@hintgate/store/chains/chain-store';
import { configError, type Config } from './config/load';
import { watchConfig } from './config/watch';
import { embeddedBackend } from './embedded';
import { healthOf, type Health } from './health';
import { Invoker } from '@hintgate/doors/methods/invoker';
import { openRpcDocument } from '@hintgate/doors/rpc/open-rpc';
import { startSearch } from './search';
import type { Services } from './services';
import { openConfiguredStore } from './store';
import { startTelemetry, type Telemetry } from '@hintgate/telemetry/telemetry';

/** A running gateway, with no door yet: HTTP, stdio and the command line each put one on it. */
export interface Gateway {
  /** The config in force. */
  readonly config: Config;
  log: Logger;
  invoker: Invoker;
  access: Access;
  telemetry: Telemetry;
  /** What `context.hints` says, for a door's own use. */
  describe(caller: Caller): HintsResult;
  health(): Promise<Health>;
  close(): Promise<void>;
}

export async function startGateway(first: Config, log: Logger): Promise<Gateway> {
  const closers: (() => void | Promise<void>)[] = [];
  const closing = <Part extends { close(): Promise<void> }>(part: Part): Part => {
    closers.push(() => part.close());
    return part;
  };
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };

  try {
    const store = closing(await openConfiguredStore(first, log));
    const backend = closing(
      first.redis
        ? await (await import('./team/backend')).teamBackend(first, store, log)
        : embeddedBackend(log),
    );
    const services: Services = { config: first, store, backend, log };
    const access = closing(await startAccess(first, { store, counter: backend.counter, log }));
    const search = closing(startSearch(services));
    const engine = closing(
      new Engine({
        dispatcher: backend.dispatcher,
        sourcesRunOn: backend.sourcesRunOn,
        sharedCache: backend.sharedCache,
        cacheBytes: Math.ceil(first.cache_mb * 2 ** 20),
        history: historyStore(store),
        searcher: search.searcher,
        log,
      }),
    );
    const telemetry = closing(
      await startTelemetry({ engine, store, teamStatus: backend.status, log }),
    );

    let config = first;
    const configure = async (next: Config): Promise<void> => {
      try {
        const sources = next.sources.map(({ info }) => info);
        const commit = engine.prepare({ sources, skills: next.skills, maxRows: next.max_rows });
        await backend.configure(next);
        access.configure(next);
        commit();
      } catch (error) {
        throw configError(next.file, error);
      }
      search.configure(engine.sources.filter(({ info }) => info.role === 'feed'));
      config = next;
    };
    await configure(first);
    closers.push(watchConfig(first, log, configure));

    const handlers: Handlers<typeof methodTable> = {
      ...engine.handlers,
      ...chainHandlers({
        store: chainStore(store),
        context: async (params, call) => engine.handlers['mcp.context'](params, call),
      }),
      ...search.handlers,
      ...access.handlers,
      ...telemetry.handlers,
      'rpc.discover': openRpcDocument,
    };
    const invoker = new Invoker({
      handlers,
      admit: (caller) => access.admit(caller),
      release: (caller) => access.release(caller),
      startTrace: (span, traceparent) => telemetry.startTrace(span, traceparent),
      observe(record) {
        access.observe(record);
        telemetry.observe(record);
      },
      log,
    });
    return {
      get config() {
        return config;
      },
      log,
      invoker,
      access,
      telemetry,
      describe: (caller) => engine.describe(caller),
      health: () => healthOf(services, engine.sources),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
