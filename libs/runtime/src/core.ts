import {
  chainHandlers,
  windowCaches,
  type ChainHandlers,
  type ChainServices,
} from '@hintgate/chains/handlers';
import { Conversations } from '@hintgate/chains/sync/conversations';
import { ChainVectors } from '@hintgate/chains/window/chain-vectors';
import { browseHandlers } from '@hintgate/engine/browse/handlers';
import { Engine, type EngineSettings } from '@hintgate/engine/engine';
import { upkeepHandlers, type UpkeepHandlers } from '@hintgate/engine/upkeep/handlers';
import type { Handlers, Indexing, Logger, sourceMethods } from '@hintgate/protocol';
import { chainStore } from '@hintgate/store/chains/chain-store';
import type { Store } from '@hintgate/store/connection';
import { historyStore } from '@hintgate/store/history/history-store';
import { knowledgeStore } from '@hintgate/store/knowledge/knowledge-store';
import type { Backend } from './backend';
import { Closers } from './closers';
import { configError, type Config } from './config/load';
import { embeddedBackend } from './embedded';
import { openEmbeddings } from './embeddings';
import { ConfiguredHiddenNames } from './hidden-names';
import { knowledgeFilesOf } from './knowledge';
import { startSearch, type Search } from './search';
import { openConfiguredStore } from './store';
import { startVectorUpkeep, withVectorUpkeep, type VectorUpkeep } from './vector-upkeep';

/**
 * The store, and every part of a gateway that holds something made from its contents. Restoring a
 * backup replaces the whole core, so that no cache or index outlives what it was made from.
 */
export interface Core {
  store: Store;
  backend: Backend;
  engine: Engine;
  conversations: Conversations;
  handlers: Engine['handlers'] &
    UpkeepHandlers &
    Search['handlers'] &
    ChainHandlers &
    Handlers<typeof sourceMethods>;
  /** Every index that has yet to catch up. Of stored knowledge, it checks that of this tenant. */
  indexing(tenant: string): Promise<Indexing[]>;
  /** Takes on the sources and skills of a config, or throws and keeps those that it has. */
  configure(config: Config): Promise<void>;
  /** Serves only these of the sources and skills that it has taken on. It cannot fail. */
  narrowTo(config: Config): void;
  close(): Promise<void>;
}

function engineSettings({ sources, skills, max_rows }: Config): EngineSettings {
  return { sources: sources.map(({ info }) => info), skills, maxRows: max_rows };
}

/** It serves no source until it is configured. */
export async function openCore(config: Config, log: Logger, started?: Backend): Promise<Core> {
  const closers = new Closers();
  try {
    if (started) closers.add(started);
    const store = closers.add(await openConfiguredStore(config, log));
    const backend =
      started ??
      closers.add(
        config.redis
          ? await (await import('./team/backend')).teamBackend(config, store, log)
          : embeddedBackend(log),
      );
    const hiddenNames = new ConfiguredHiddenNames();
    const embeddings = await openEmbeddings(config, hiddenNames, log);
    if (embeddings) closers.add(embeddings);
    const search = closers.add(startSearch({ config, store, backend, log }, embeddings?.embedder));
    const knowledge = knowledgeStore(store);
    const engine: Engine = closers.add(
      new Engine({
        dispatcher: backend.dispatcher,
        sourcesRunOn: backend.sourcesRunOn,
        sharedCache: backend.sharedCache,
        cacheBytes: Math.ceil(config.cache_mb * 2 ** 20),
        history: historyStore(store),
        knowledgeStore: knowledge,
        searcher: search.searcher,
        embeddings: embeddings?.sets,
        knowledgeFiles: (source) => knowledgeFilesOf(source, config.folder, log),
        log,
      }),
    );
    const followFeeds = (): void =>
      search.configure(engine.sources.filter(({ info }) => info.role === 'feed'));

    const caches = windowCaches();
    const chains: ChainServices = {
      store: closers.add(chainStore(store)),
      context: async (params, call) => engine.handlers['mcp.context'](params, call),
    };

    let vectorUpkeep: VectorUpkeep | undefined;
    if (embeddings) {
      chains.vectors = new ChainVectors(chains.store, embeddings.sets, log);
      vectorUpkeep = startVectorUpkeep(embeddings.sets, engine, chains.vectors, log);
      closers.add(vectorUpkeep);
    }
    const handlers: Core['handlers'] = {
      ...engine.handlers,
      ...upkeepHandlers(engine, knowledge),
      ...browseHandlers(engine, search),
      ...search.handlers,
      ...chainHandlers(chains, caches),
    };

    return {
      store,
      backend,
      engine,
      conversations: new Conversations(chains, caches),
      handlers: withVectorUpkeep(handlers, engine, embeddings ? undefined : config),
      async indexing(tenant) {
        const [ofSearch, ofChains = [], ...ofDatabases] = await Promise.all([
          search.indexing(),
          chains.vectors?.indexing(),
          ...engine.databases.map((database) => database.indexing(tenant)),
        ]);
        const all = [...ofDatabases.flat(), ...ofSearch, ...search.vectorsBehind(), ...ofChains];
        return embeddings?.indexingWith(all) ?? all;
      },
      async configure(next) {
        try {
          const commit = engine.prepare(engineSettings(next));
          await backend.configure(next);
          commit();
        } catch (error) {
          throw configError(next.file, error);
        }
        hiddenNames.configure(engine.databases);
        followFeeds();
        search.dropRetired();
        void vectorUpkeep?.dropRemoved();
      },
      narrowTo(next) {
        engine.prepare(engineSettings(next))();
        followFeeds();
      },
      close: () => closers.close(),
    };
  } catch (error) {
    await closers.close();
    throw error;
  }
}
