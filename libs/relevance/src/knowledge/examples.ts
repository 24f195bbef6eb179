import { rarity } from '../bm25';
import { best } from '../tables/best';
import type { Precedents } from '../tables/selection';
import { Postings, Tally } from '../tables/tally';
import { isUnspaced, termsOf } from '../terms';
import { isOperation } from '../words/lexicon';

interface Example<Item> {
  item: Item;
  terms: string[];
}

export interface Similar<Item> {
  item: Item;
  /** From 0 to 1: the cosine of the two texts' words, weighted by their rarity. */
  similarity: number;
}

const MOST_CHARS = 2000;
const MOST_TERMS = 100;
const MOST_TABLES = 16;
/** A search follows the question's rarest words until it has seen this many examples. */
const MOST_VISITED = 600;
const MOST_COMPARED = 24;
/** Texts added to every collection, so that a word can be rare in a small one. */
const UNSEEN = 20;
/** How much less an operation such as `average` counts, or one Chinese character. */
const LESSER = 0.5;

const termsIn = (text: string): string[] =>
  [...new Set(termsOf(text.slice(0, MOST_CHARS)))].slice(0, MOST_TERMS);

/** Texts that each go with some tables, such as the questions of verified queries. */
export class ExampleIndex<Item> implements Precedents {
  size = 0;
  readonly #byTerm = new Postings<Example<Item>>();
  readonly #byTable = new Postings<Item>();
  readonly #tablesByTerm = new Tally();

  add(text: string, tables: string[], item: Item): void {
    const terms = termsIn(text);
    this.size++;
    this.#byTerm.add(terms, { item, terms });
    this.#byTable.add(tables, item);
    for (const table of tables.slice(0, MOST_TABLES))
      for (const term of terms) this.#tablesByTerm.add(term, table, 1);
  }

  /** The likest first. */
  similarTo(text: string): Similar<Item>[] {
    if (this.size === 0) return [];
    const asked = new Map(termsIn(text).map((term) => [term, this.#weightOf(term)]));
    const shared = new Map<Example<Item>, number>();
    const lists = [...asked].map(([term, weight]) => ({ weight, list: this.#byTerm.get(term) }));
    let left = MOST_VISITED;
    for (const { weight, list } of lists.sort((a, b) => a.list.length - b.list.length))
      for (let at = 0; at < list.length && left > 0; at++, left--)
        shared.set(list[at]!, (shared.get(list[at]!) ?? 0) + weight);

    const whole = [...asked.values()].reduce((sum, weight) => sum + weight, 0);
    const promise = (one: Example<Item>): number => shared.get(one)! / Math.sqrt(one.terms.length);
    return best([...shared.keys()], MOST_COMPARED, promise)
      .map(({ item, terms }) => {
        const common = terms.reduce((sum, term) => sum + (asked.get(term) ?? 0), 0);
        const own = terms.reduce((sum, term) => sum + this.#weightOf(term), 0);
        return { item, similarity: common / Math.sqrt(whole * own) };
      })
      .sort((a, b) => b.similarity - a.similarity);
  }

  about(table: string): readonly Item[] {
    return this.#byTable.get(table);
  }

  uses(table: string): number {
    return this.about(table).length;
  }

  withTerm(term: string): ReturnType<Precedents['withTerm']> {
    return { total: this.#byTerm.get(term).length, tables: this.#tablesByTerm.get(term) };
  }

  #weightOf(term: string): number {
    const isLesser = isOperation(term) || (term.length === 1 && isUnspaced(term));
    return rarity(this.#byTerm.get(term).length, this.size + UNSEEN) * (isLesser ? LESSER : 1);
  }
}
