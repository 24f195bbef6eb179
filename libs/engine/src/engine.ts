import type {
  Caller,
  contextMethods,
  HintsResult,
  Dispatcher,
  Embeddings,
  Handlers,
  HistoryStore,
  KnowledgeEntry,
  Logger,
  SharedCache,
  SourceInfo,
} from '@hintgate/protocol';
import { answer, type Surroundings } from './answer';
import { Database } from './database/database';
import { builtInHints } from './hints/built-in';
import { sourceHint } from './hints/source-hint';
import { History } from './history/history';
import type { Problem } from './knowledge/layer';
import type { KnowledgePorts } from './knowledge/team-knowledge';
import type { InputPorts } from './plan-step';
import { Registry } from './registry';
import { ReplyCache } from './reply-cache';
import type { Skill } from './skill';
import { VersionedCache } from './sources/versioned-cache';
import { SourceHandle } from './sources/source-handle';

export interface EnginePorts extends InputPorts, KnowledgePorts {
  dispatcher: Dispatcher;
  sourcesRunOn: Surroundings['sourcesRunOn'];
  sharedCache: SharedCache | undefined;
  cacheBytes: number;
  history: HistoryStore;
  embeddings?: Embeddings;
  log: Logger;
}

export interface EngineSettings {
  sources: SourceInfo[];
  skills: Skill[];
  maxRows: number;
}

/** Answers the context methods. It knows sources only through the dispatcher. */
export class Engine {
  /** One for each configured source. */
  sources: SourceHandle[] = [];
  readonly handlers: Handlers<typeof contextMethods>;
  readonly #history: History;
  readonly #cache: VersionedCache;
  #databases: Database[] = [];
  #registry = new Registry([], [], [], []);
  #maxRows = 0;

  constructor(private readonly ports: EnginePorts) {
    this.#history = new History(ports.history, ports.log);
    this.#cache = new VersionedCache(ports.cacheBytes, ports.sharedCache);
    const around = {
      replies: new ReplyCache(this.#cache),
      ports,
      sourcesRunOn: ports.sourcesRunOn,
    };
    this.handlers = {
      'mcp.context': (params, call) =>
        answer(this.#registry.offerTo(call.caller), params, false, call, around),
      'sql.query': (params, call) =>
        answer(this.#registry.offerTo(call.caller), params, true, call, around),
      'context.hints': (_params, call) => this.describe(call.caller),
    };
  }

  get databases(): readonly Database[] {
    return this.#databases;
  }

  get cacheLookups(): VersionedCache['lookups'] {
    return this.#cache.lookups;
  }

  /** The same object until the caller's grants or the settings change. */
  describe(caller: Caller): HintsResult {
    return this.#registry.offerTo(caller).describe();
  }

  /** What would keep these entries from being served. It rejects if the database cannot be read. */
  async knowledgeProblems(source: string, entries: readonly KnowledgeEntry[]): Promise<Problem[]> {
    const database = this.#databases.find(({ name }) => name === source);
    return database?.knowledgeProblems(entries) ?? [];
  }

  /**
   * Checks new settings, and returns the way to put them into effect. A source whose settings are
   * unchanged keeps its breaker and its indexes, and running requests finish on the old settings.
   */
  prepare({ sources: infos, skills, maxRows }: EngineSettings): () => void {
    const sources = infos.map(
      (info) =>
        this.sources.find((source) => source.info.revision === info.revision) ??
        new SourceHandle(info, this.ports.dispatcher, this.#cache),
    );
    const databases = sources
      .filter(({ info }) => info.role === 'database')
      .map(
        (source) =>
          this.#databases.find((database) => database.source === source) ??
          new Database(source, this.#history, () => this.#maxRows, this.ports),
      );
    const hints = [
      ...builtInHints,
      ...sources.filter(({ info }) => info.role === 'hint').map(sourceHint),
    ];
    const registry = new Registry(hints, skills, infos, databases);
    return () => {
      for (const old of this.#databases) if (!databases.includes(old)) old.close();
      for (const old of this.sources) {
        if (sources.includes(old)) continue;
        old.retire();
        void this.#history.retire(old.info);
      }
      for (const added of databases) if (!this.#databases.includes(added)) added.start();
      this.sources = sources;
      this.#databases = databases;
      this.#registry = registry;
      this.#maxRows = maxRows;
    };
  }

  async close(): Promise<void> {
    for (const database of this.#databases) database.close();
    await this.#history.close();
  }
}
