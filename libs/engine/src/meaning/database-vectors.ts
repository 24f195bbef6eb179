import type { Embeddings, SourceInfo, Table, VectorSet } from '@hintgate/protocol';
import { Stepwise, type Steps } from '@hintgate/relevance/tables/catalogue/stepwise';
import { textsOf } from '@hintgate/relevance/tables/meaning/catalogue-texts';
import {
  arrange,
  inOrder,
  type CatalogueVectors,
} from '@hintgate/relevance/tables/meaning/catalogue-vectors';
import { LRUCache } from 'lru-cache';
import type { Layer } from '../knowledge/layer';
import type { OpenKnowledge } from '../knowledge/team-knowledge';
import { layerVectorsOf, NO_VECTORS, type LayerVectors } from './layer-vectors';

const TENANTS_KEPT = 256;

/** The vectors that one request has of a database. */
export interface OpenVectors {
  /** The model's, since all else follows from the catalogue and the knowledge. Null while some are missing. */
  readonly version: string | null;
  embeddings?: Embeddings;
  catalogue?: CatalogueVectors;
  layers: Map<Layer, LayerVectors>;
}

export const WITHOUT_EMBEDDINGS: OpenVectors = { version: '', layers: new Map() };

/** What is being made from `from`, and once that is done, the result. */
interface Making<From, Made> {
  from: From;
  made?: Made;
}

async function paced<T>(steps: Steps<T>): Promise<T> {
  const work = new Stepwise(steps);
  await work.prepare();
  return work.value;
}

/** Keeps the vectors of one database's catalogue and knowledge in step, in the background. */
export class DatabaseVectors {
  #catalogue: Making<Table[], CatalogueVectors> | undefined;
  /** By tenant. That of the files has the empty name, which no tenant can have. */
  readonly #layers = new LRUCache<string, Making<Layer | undefined, LayerVectors>>({
    max: TENANTS_KEPT,
  });

  #isClosed = false;

  constructor(
    private readonly source: SourceInfo,
    private readonly embeddings: Embeddings,
  ) {}

  get isBehind(): boolean {
    return !this.#catalogue?.made;
  }

  followCatalogue(tables: Table[]): void {
    if (!this.#isClosed) void this.#embedCatalogue((this.#catalogue = { from: tables }));
  }

  /** It waits for nothing, and starts on any vectors that are missing. */
  open(tables: Table[], { layers, failure }: OpenKnowledge, tenant: string): OpenVectors {
    const catalogue = this.#catalogue?.from === tables ? this.#catalogue.made : undefined;
    const ready = new Map<Layer, LayerVectors>();
    let isWhole = catalogue !== undefined;
    // Knowledge that could not be read has not been deleted.
    for (const owner of failure || this.#isClosed ? [] : ['', tenant]) {
      const layer = owner ? layers?.accepted : layers?.files;
      const { made } = this.#followLayer(owner, layer);
      if (!made) isWhole = false;
      else if (layer) ready.set(layer, made);
    }
    const { embeddings } = this;
    return { version: isWhole ? embeddings.version : null, embeddings, catalogue, layers: ready };
  }

  /** The database that takes this one's place has the same sets, and must not be interrupted. */
  close(): void {
    this.#isClosed = true;
  }

  #followLayer(owner: string, layer: Layer | undefined): { made?: LayerVectors } {
    const from = layer && layer.queries.length + layer.annotations.length > 0 ? layer : undefined;
    const known = this.#layers.get(owner);
    if (known && known.from === from) return known;
    const making: Making<typeof from, LayerVectors> = { from, made: from ? undefined : NO_VECTORS };
    this.#layers.set(owner, making);
    const set: VectorSet = { kind: 'knowledge', ...this.#names, ...(owner && { tenant: owner }) };
    void layerVectorsOf(from, set, this.embeddings).then((made) => (making.made ??= made));
    return making;
  }

  async #embedCatalogue(making: Making<Table[], CatalogueVectors>): Promise<void> {
    const texts = await paced(textsOf(making.from, (text) => this.embeddings.outgoing(text)));
    if (making !== this.#catalogue || this.#isClosed) return;
    const set: VectorSet = { kind: 'tables', ...this.#names };
    const vectors = await this.embeddings.replace(set, inOrder(texts));
    if (vectors) making.made = await paced(arrange(texts, vectors));
  }

  get #names(): Record<'source' | 'identity', string> {
    return { source: this.source.name, identity: this.source.identity };
  }
}
