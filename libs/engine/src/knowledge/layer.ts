import type { EntryOf, KnowledgeEntry } from '@hintgate/protocol';
import { ExampleIndex } from '@hintgate/relevance/knowledge/examples';
import { PhraseIndex } from '@hintgate/relevance/knowledge/phrases';
import { digest } from '@hintgate/text/digest';
import { mapPaced } from '@hintgate/text/pace';
import { EntryFault, type Resolved, type Resolver } from './resolve';

/** An entry that is not served, and why. */
export interface Problem {
  entry: KnowledgeEntry;
  problem: string;
  /** Its only fault is that it mentions hidden data, which a caller must not be told. */
  isHidden?: true;
}

/** A set of entries, sorted by whether they can be served. Their SQL has yet to be compiled. */
export interface Resolution {
  /** Those that name what is missing. */
  problems: Problem[];
  hidden: Resolved[];
  shown: Resolved[];
}

export async function resolveAll(
  entries: readonly KnowledgeEntry[],
  resolver: Resolver,
  isHidden: (entry: KnowledgeEntry) => boolean,
): Promise<Resolution> {
  const resolution: Resolution = { problems: [], hidden: [], shown: [] };
  await mapPaced(entries, (entry) => {
    try {
      const resolved = resolver.resolve(entry);
      resolution[isHidden(entry) ? 'hidden' : 'shown'].push(resolved);
    } catch (error) {
      if (!(error instanceof EntryFault)) throw error;
      resolution.problems.push({ entry, problem: error.message });
    }
  });
  return resolution;
}

/** One set of entries on one catalogue: a database's files, a tenant's entries or a scope's proposals. */
export class Layer {
  readonly keys = new Set<string>();
  /** Descriptions, synonyms, values and joins, which become part of the catalogue. */
  readonly annotations: Resolved<EntryOf<'table' | 'column' | 'join'>>[] = [];
  /** Changes only with those. */
  annotationVersion = '';
  readonly terms: Resolved[] = [];
  readonly queries: Resolved[] = [];
  readonly rules: Resolved[] = [];
  /** Terms, and the synonyms of tables. */
  readonly phrases = new PhraseIndex<Resolved>();
  readonly termIndex = new ExampleIndex<Resolved>();
  readonly queryIndex = new ExampleIndex<Resolved>();
  readonly ruleIndex = new ExampleIndex<Resolved>();

  private constructor(readonly resolution: Resolution) {}

  static async of(resolution: Resolution): Promise<Layer> {
    const layer = new Layer(resolution);
    // Of two entries about one thing, the later counts. Annotations add up, and are all kept.
    const latest = new Map<unknown, Resolved>();
    await mapPaced(resolution.shown, (resolved) => {
      const { entry, key, tables } = resolved;
      const addsUp = entry.kind === 'table' || entry.kind === 'column';
      latest.set(addsUp ? resolved : entry.kind === 'term' ? `${key} ${tables[0]}` : key, resolved);
    });
    await mapPaced(latest.values(), (resolved) => layer.#add(resolved));
    return layer;
  }

  #add(resolved: Resolved): void {
    const { entry, key, tables } = resolved;
    this.keys.add(key);
    if (entry.kind === 'term') {
      this.terms.push(resolved);
      this.termIndex.add('', tables, resolved);
      for (const text of [entry.term, ...(entry.synonyms ?? [])]) this.phrases.add(text, resolved);
    } else if (entry.kind === 'query') {
      this.queries.push(resolved);
      this.queryIndex.add(entry.question, tables, resolved);
    } else if (entry.kind === 'rule') {
      this.rules.push(resolved);
      this.ruleIndex.add(entry.rule, tables, resolved);
    } else {
      this.annotations.push({ ...resolved, entry });
      this.annotationVersion = digest([this.annotationVersion, { ...entry, origin: '' }]);
      if (entry.kind === 'table')
        for (const text of entry.synonyms ?? []) this.phrases.add(text, resolved);
    }
  }
}
