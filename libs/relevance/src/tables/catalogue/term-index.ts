import { groupBy } from '@hintgate/text/group-by';
import { gramsOf, isStopWord, isUnspaced, stemOf } from '../../terms';
import { splitCompound } from '../../words/compounds';
import { DERIVATIONS, isCommonWord, isInVocabulary } from '../../words/lexicon';
import { memo } from '../../words/memo';
import type { Node } from './node';
import { titleOf, wordsIn } from './namespaces';
import { mapInSteps, type Steps } from './stepwise';
import { FIELD } from '../weights';

type Field = keyof typeof FIELD;

/** A name or a comment, held once however many tables have it. */
export interface Phrase {
  field: Field;
  /** How strongly it points to its tables, which follows from its field. */
  strength: number;
  terms: Term[];
  /** The sum of its terms' weights. */
  weight: number;
  nodes: Node[];
}

/** A word of a catalogue. Its singular and plural are one term; `custom` and `customer` are two. */
export interface Term {
  /** Its place among the catalogue's terms. */
  id: number;
  singular: string;
  stem: string;
  /** It is no ordinary word, so it may be short for one, or misspelt. */
  odd: boolean;
  /** How much of a phrase it is: rare terms are more of one than `id` is. */
  weight: number;
  phrases: Phrase[];
}

/** A quantity in stock, or per box, is not one that was sold. */
const NOT_SOLD = new Set(['per', 'stock', 'hand', 'avail']);
const COMMENT_CHARS = 400;

export const singularOf = (word: string): string =>
  word.length < 4
    ? word
    : word
        .replace(/ies$/, 'y')
        .replace(/(?<=ss|x|ch|sh)es$|(?<![su])s$/, '')
        .replace(/ie$/, 'y');

const triplesIn = (run: string): string[] =>
  Array.from(run.slice(2), (_character, at) => run.slice(at, at + 3)).filter(isInVocabulary);

function wordsToIndex(text: string): string[] {
  return wordsIn(text).flatMap((word) =>
    isUnspaced(word)
      ? [...gramsOf(word), ...triplesIn(word)]
      : splitCompound(word).filter((part) => !isStopWord(part)),
  );
}

/** The words of a catalogue: which names and comments hold each, and which tables hold those. */
export class TermIndex {
  byStem = new Map<string, Term[]>();
  byInitial = new Map<string, Term[]>();
  /** The phrases that stand for each table's columns, by the table's id. */
  columns: [column: string, phrase: Phrase][][] = [];
  private readonly terms = new Map<string, Term>();
  private readonly phrases = new Map<string, Phrase>();

  static *of(nodes: Node[]): Steps<TermIndex> {
    const index = new TermIndex();
    index.columns = yield* mapInSteps(nodes, (node) => index.addTable(node));
    index.weighTerms(nodes.length);
    return index;
  }

  get termCount(): number {
    return this.terms.size;
  }

  private weighTerms(tables: number): void {
    this.phrases.clear();
    const terms = [...this.terms.values()];
    for (const term of terms) {
      const uses = term.phrases.reduce((sum, phrase) => sum + phrase.nodes.length, 0);
      term.weight = (/^\d/.test(term.stem) ? 0.5 : Math.log1p((tables + 10) / uses)) ** 0.6;
      for (const phrase of term.phrases) phrase.weight += term.weight;
    }
    this.byStem = groupBy(terms, ({ stem }) => stem);
    this.byInitial = groupBy(
      terms.filter(({ stem }) => /^[a-z]{2}/.test(stem)),
      ({ stem }) => stem.charAt(0),
    );
  }

  private addTable(node: Node): [string, Phrase][] {
    const { table } = node;
    const name = this.add(node, 'name', node.own.join(' '));
    this.add(node, 'namespace', node.namespace.join(' '));
    if (table.comment) this.add(node, 'comment', table.comment.slice(0, COMMENT_CHARS));
    const title = titleOf(table);
    if (title) this.add(node, 'title', title);
    for (const synonym of table.synonyms ?? []) this.add(node, 'title', synonym);
    const keys = node.keys.flatMap((key) => key.columns);
    const columns: [string, Phrase][] = [];
    const holders = new Map(name.terms.map(({ stem }) => [stem, '']));
    for (const { name, comment, values, synonyms = [], value_meanings = [] } of table.columns) {
      const isKey = keys.includes(name);
      const phrase = this.add(node, isKey ? 'keyColumn' : 'column', name);
      columns.push([name, phrase]);
      if (!isKey && !phrase.terms.some(({ stem }) => NOT_SOLD.has(stem)))
        for (const { stem } of phrase.terms) holders.set(stem, name);
      for (const synonym of synonyms) columns.push([name, this.add(node, 'derived', synonym)]);
      const meanings = value_meanings.map(({ value, meaning }) => meaning ?? value);
      for (const note of [comment, values?.join(' '), ...meanings])
        if (note) columns.push([name, this.add(node, 'comment', note.slice(0, COMMENT_CHARS))]);
    }
    for (const { words, recipes } of DERIVATIONS) {
      const recipe = recipes.find((stems) => stems.every((stem) => holders.has(stem)));
      const inputs = recipe?.flatMap((stem) => holders.get(stem) || []) ?? [];
      for (const word of recipe ? words : []) {
        const phrase = this.add(node, 'derived', word, [word]);
        for (const input of inputs) columns.push([input, phrase]);
      }
    }
    return columns;
  }

  private add(node: Node, field: Field, text: string, words?: string[]): Phrase {
    const key = `${field} ${text}`;
    let phrase = this.phrases.get(key);
    if (!phrase) {
      const terms = [...new Set((words ?? wordsToIndex(text)).map(this.termOf))];
      this.phrases.set(
        key,
        (phrase = { field, strength: FIELD[field], terms, weight: 0, nodes: [] }),
      );
      for (const term of terms) term.phrases.push(phrase);
    }
    if (phrase.nodes.at(-1) !== node) phrase.nodes.push(node);
    return phrase;
  }

  private readonly termOf = memo(Infinity, (word): Term => {
    const singular = singularOf(word);
    const stem = stemOf(word);
    const key = `${singular} ${stem}`;
    let term = this.terms.get(key);
    if (!term) {
      const odd = /^[a-z]/.test(stem) && (stem.length < 3 ? stem !== 'id' : !isCommonWord(stem));
      term = { id: this.terms.size, singular, stem, odd, weight: 0, phrases: [] };
      this.terms.set(key, term);
    }
    return term;
  });
}
