import type { Deadline, EntrySet, KnowledgeEntry, Table } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { Pace } from '@hintgate/text/pace';
import { LRUCache } from 'lru-cache';
import { RankingIndexes } from '../database/ranking-index';
import type { IndexedCatalogue } from '../database/snapshot';
import type { SourceHandle } from '../sources/source-handle';
import { annotate } from './annotate';
import { Compiler } from './compiler';
import { mentionsHiddenData } from './hidden';
import { Layer, resolveAll, type Problem, type Resolution } from './layer';
import { Resolver } from './resolve';

const STORED_ENTRIES_KEPT = 50_000;
/** Each tenant, and each scope with proposals, has tables of its own. More are kept of a small catalogue. */
const ANNOTATED_KEPT = { columns: 200_000, least: 8, most: 200 };
const COMPILED_TOGETHER = 20;
/** What a layer weighs apart from its entries, in entries. */
const LAYER_SIZE = 50;

/** A catalogue's tables as one tenant or scope knows them, and the indexes that rank those. */
export interface Annotated {
  tables: Table[];
  indexes: RankingIndexes;
}

/** All that is worked out from knowledge for one version of a catalogue. */
export class Shelf {
  readonly compiler: Compiler;
  #files: { version: string; layer: Promise<Layer> } | undefined;
  readonly #stored = new LRUCache<string, Promise<Layer>>({ maxSize: STORED_ENTRIES_KEPT });
  readonly #annotated: LRUCache<string, Promise<Annotated>>;
  readonly #resolver: Resolver;
  readonly #isHidden: (entry: KnowledgeEntry) => boolean;

  /** `onLayer` is told of each layer once, when it has been built. */
  constructor(
    readonly indexed: IndexedCatalogue,
    source: SourceHandle,
    private readonly onLayer: (layer: Layer, shelf: Shelf) => void,
  ) {
    const { columns, least, most } = ANNOTATED_KEPT;
    const size = indexed.catalogue.tables.reduce((sum, table) => sum + table.columns.length, 1);
    this.#annotated = new LRUCache({ max: Math.min(most, least + Math.floor(columns / size)) });
    this.compiler = new Compiler(source);
    this.#resolver = new Resolver(indexed.catalogue, indexed.index, dialectOf(source.info));
    this.#isHidden = mentionsHiddenData(indexed.catalogue, source.info);
  }

  filesLayer(set: EntrySet): Promise<Layer> {
    if (this.#files?.version !== set.version)
      this.#files = { version: set.version, layer: this.#build(set) };
    return this.#files.layer;
  }

  storedLayer(set: EntrySet): Promise<Layer> {
    let layer = this.#stored.get(set.version);
    const size = Math.min(STORED_ENTRIES_KEPT / 2, LAYER_SIZE + set.entries.length);
    if (!layer) this.#stored.set(set.version, (layer = this.#build(set)), { size });
    return layer;
  }

  /** Undefined if the layers say nothing of any table. */
  annotated(verified: Layer[], proposed: Layer): Promise<Annotated> | undefined {
    const versions = [...verified, proposed].map((layer) => layer.annotationVersion);
    if (!versions.some(Boolean)) return undefined;
    let annotated = this.#annotated.get(versions.join());
    if (!annotated) {
      annotated = annotate(this.indexed.catalogue.tables, verified, proposed).then((tables) => ({
        tables,
        indexes: new RankingIndexes(),
      }));
      this.#annotated.set(versions.join(), annotated);
    }
    return annotated;
  }

  /** Everything that is wrong with the entries. It rejects if the database cannot be reached. */
  async problemsOf(entries: readonly KnowledgeEntry[], deadline?: Deadline): Promise<Problem[]> {
    const resolution = await resolveAll(entries, this.#resolver, this.#isHidden);
    const problems: Problem[] = [];
    for await (const problem of this.problemsIn(resolution)) {
      if (deadline?.reason) throw deadline.reason;
      if (problem) problems.push(problem);
    }
    return problems;
  }

  /** It also yields undefined whenever it has asked the database, so that its caller may rest or stop. */
  async *problemsIn({ problems, hidden, shown }: Resolution): AsyncGenerator<Problem | undefined> {
    yield* problems;
    for (const { entry, probe } of hidden) {
      const problem = probe && (await this.compiler.problemOf(probe));
      yield problem
        ? { entry, problem }
        : { entry, problem: 'It mentions hidden data.', isHidden: true };
    }
    const probed = shown.filter(({ probe }) => probe);
    const pace = new Pace();
    for (let from = 0; from < probed.length; from += COMPILED_TOGETHER) {
      const some = probed.slice(from, from + COMPILED_TOGETHER);
      if (await this.compiler.tryTogether(some.map(({ probe }) => probe!))) yield undefined;
      for (const { entry, probe } of some) {
        const problem = await this.compiler.problemOf(probe!);
        if (problem) yield { entry, problem };
      }
      if (pace.due) await pace.pause();
    }
  }

  async #build(set: EntrySet): Promise<Layer> {
    const layer = await Layer.of(await resolveAll(set.entries, this.#resolver, this.#isHidden));
    this.onLayer(layer, this);
    return layer;
  }
}
