import type { EntrySet, KnowledgeEntry, Table } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { LRUCache } from 'lru-cache';
import { RankingIndexes } from '../database/ranking-index';
import type { IndexedCatalogue } from '../database/snapshot';
import type { SourceHandle } from '../sources/source-handle';
import { annotate } from './annotate';
import { Compiler } from './compiler';
import { mentionsHiddenData } from './hidden';
import { Layer, type Problem } from './layer';
import { Resolver } from './resolve';

const STORED_ENTRIES_KEPT = 50_000;
const ANNOTATED_KEPT = 8;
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
  readonly #annotated = new LRUCache<string, Promise<Annotated>>({ max: ANNOTATED_KEPT });
  readonly #resolver: Resolver;
  readonly #isHidden: (entry: KnowledgeEntry) => boolean;

  /** `onLayer` is told of each layer once, when it has been built. */
  constructor(
    readonly indexed: IndexedCatalogue,
    source: SourceHandle,
    private readonly onLayer: (layer: Layer, shelf: Shelf) => void,
  ) {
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
  async problemsOf(entries: readonly KnowledgeEntry[]): Promise<Problem[]> {
    const layer = await Layer.of({ version: '', entries }, this.#resolver, this.#isHidden);
    const problems: Problem[] = [];
    for await (const problem of this.problemsIn(layer)) if (problem) problems.push(problem);
    return problems;
  }

  /** It yields undefined after each statement that it had compiled and found sound. */
  async *problemsIn(layer: Layer): AsyncGenerator<Problem | undefined> {
    yield* layer.problems;
    for (const { entry, probe } of layer.hidden) {
      const problem = probe && (await this.compiler.problemOf(probe));
      yield problem
        ? { entry, problem }
        : { entry, problem: 'It mentions hidden data.', isHidden: true };
    }
    for (const { entry, probe } of [...layer.terms, ...layer.queries]) {
      if (!probe) continue;
      const isNew = !this.compiler.hasTried(probe);
      const problem = await this.compiler.problemOf(probe);
      if (problem) yield { entry, problem };
      else if (isNew) yield undefined;
    }
  }

  async #build(set: EntrySet): Promise<Layer> {
    const layer = await Layer.of(set, this.#resolver, this.#isHidden);
    this.onLayer(layer, this);
    return layer;
  }
}
