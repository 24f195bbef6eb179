import { distance } from 'fastest-levenshtein';
import { gramsOf, isStopWord, isUnspaced, stemOf } from '../terms';
import { splitCompound } from '../words/compounds';
import {
  isCommonWord,
  isInVocabulary,
  isOperation,
  isWord,
  nearInMeaning,
  relationsOf,
} from '../words/lexicon';
import { memo } from '../words/memo';
import type { Node } from './graph';
import { groupBy, wordsIn } from './namespaces';
import { WEIGHTS } from './weights';

export type Field = 'name' | 'column' | 'keyColumn' | 'comment' | 'namespace';

/** A name or a comment, held once however many tables have it. */
export interface Phrase {
  field: Field;
  text: string;
  terms: Term[];
  /** The sum of its terms' weights. */
  weight: number;
  nodes: Node[];
}

export interface Term {
  stem: string;
  /** How much of a phrase it is: rare terms are more of one than `id` is. */
  weight: number;
  phrases: Phrase[];
  /** How strongly the question that is being ranked names it; 0 between rankings. */
  asked: number;
  places: number;
  unknown: boolean;
}

/** A term that a word of a question may stand for. */
export interface Sense {
  term: Term;
  strength: number;
}

const NO_SENSES: Sense[] = [];
const COMMENT_CHARS = 400;

const triplesIn = (run: string): string[] =>
  Array.from(run, (_character, at) => run.slice(at, at + 3)).filter(
    (triple) => triple.length === 3 && isInVocabulary(triple),
  );

function isWithin(short: string, word: string): boolean {
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length;
}

function stemsIn(words: string[]): string[] {
  const stems = words.flatMap((word) =>
    isUnspaced(word)
      ? [...gramsOf(word), ...triplesIn(word)]
      : splitCompound(word)
          .filter((part) => !isStopWord(part))
          .map(stemOf),
  );
  return [...new Set(stems)];
}

/** Whether `short` is `word` with its end or its vowels left out, as `cust` and `crs` are. */
function shortens(short: string, word: string): boolean {
  if (short.length < 3 || short.length >= word.length) return false;
  const consonants = (text: string): string => text.slice(1).replace(/[aeiou]/g, '');
  return (
    word.startsWith(short) ||
    (!/.[aeiou]/.test(short) && consonants(word).startsWith(short.slice(1)))
  );
}

/** The words of a catalogue: which names and comments hold each, and which tables hold those. */
export class TermIndex {
  private readonly terms = new Map<string, Term>();
  private readonly byInitial: Map<string, Term[]>;
  /** The phrases of each table's columns, by the table's id. */
  readonly columns: [column: string, phrase: Phrase][][];

  constructor(nodes: Node[]) {
    const phrases = new Map<string, Phrase>();
    const stemsOf = memo(Infinity, (text) => stemsIn(wordsIn(text)));
    const add = (node: Node, field: Field, text: string): Phrase => {
      const key = `${field} ${text}`;
      let phrase = phrases.get(key);
      if (!phrase) phrases.set(key, (phrase = this.phrase(field, text, stemsOf(text))));
      if (phrase.nodes.at(-1) !== node) phrase.nodes.push(node);
      return phrase;
    };
    this.columns = nodes.map((node) => {
      const { comment, columns } = node.table;
      add(node, 'name', node.own.join(' '));
      add(node, 'namespace', node.namespace.join(' '));
      if (comment) add(node, 'comment', comment.slice(0, COMMENT_CHARS));
      const keys = node.keys.flatMap((key) => key.columns);
      return columns.flatMap(({ name, comment, values }) => {
        const notes = [comment, values?.join(' ')].filter((note) => note !== undefined);
        return [
          add(node, keys.includes(name) ? 'keyColumn' : 'column', name),
          ...notes.map((note) => add(node, 'comment', note.slice(0, COMMENT_CHARS))),
        ].map((phrase): [string, Phrase] => [name, phrase]);
      });
    });
    for (const term of this.terms.values()) {
      const uses = term.phrases.reduce((sum, phrase) => sum + phrase.nodes.length, 0);
      term.weight = /^\d/.test(term.stem) ? 0.5 : Math.log1p((nodes.length + 10) / uses);
      for (const phrase of term.phrases) phrase.weight += term.weight;
    }
    const spelled = [...this.terms.values()].filter(({ stem }) => /^[a-z]{2}/.test(stem));
    this.byInitial = groupBy(spelled, ({ stem }) => stem.charAt(0));
  }

  /** Only the term of this very stem. */
  exactly(stem: string, strength = 1): Sense[] {
    const term = this.terms.get(stem);
    return term ? [{ term, strength }] : NO_SENSES;
  }

  /** The terms that a word may stand for: itself, words of like meaning, and other spellings. */
  readonly sensesOf = memo(10_000, (word): Sense[] => {
    const stem = stemOf(word);
    const strengths = new Map<string, number>();
    const present = this.terms.has(stem);
    const note = (other: string, strength: number): void => {
      if (strength > (strengths.get(other) ?? 0)) strengths.set(other, strength);
    };
    const shadow = present ? WEIGHTS.shadow : 1;
    for (const [other, relation] of relationsOf(stem))
      note(
        other,
        relation === 'synonym' && isUnspaced(stem)
          ? WEIGHTS.synonymGram
          : WEIGHTS[relation] * (relation === 'abbreviation' ? 1 : shadow),
      );
    if (!isOperation(word)) {
      for (const [other, nearness] of nearInMeaning(stem))
        note(other, shadow * WEIGHTS.dictionary * nearness ** WEIGHTS.dictionaryPower);
      const mayBeMisspelt = stem.length > 4 && !present && !isWord(stem);
      for (const { stem: other, unknown } of this.byInitial.get(stem.charAt(0)) ?? []) {
        if (shortens(other, word) || (stem.length > 3 && other.startsWith(stem)))
          note(other, unknown ? WEIGHTS.clipped : WEIGHTS.within);
        else if (
          unknown &&
          other.length < 5 &&
          word.length > other.length + 1 &&
          !/.[aeiou]/.test(other) &&
          isWithin(other, word)
        )
          note(other, WEIGHTS.skeleton);
        if (
          other.length > 4 &&
          (mayBeMisspelt || unknown) &&
          Math.abs(other.length - stem.length) < 2 &&
          distance(other, stem) === 1
        )
          note(other, WEIGHTS.misspelt);
      }
      if (!present) for (const piece of splitCompound(word)) note(stemOf(piece), WEIGHTS.piece);
    }
    strengths.set(stem, 1);
    return [...strengths].flatMap(([other, strength]) => this.exactly(other, strength));
  });

  /** The term that is these initials, unless it is a word of its own. */
  initials(letters: string): Sense[] {
    return this.terms.get(letters)?.unknown
      ? this.exactly(letters, letters.length > 2 ? WEIGHTS.initials : WEIGHTS.twoInitials)
      : NO_SENSES;
  }

  private phrase(field: Field, text: string, stems: string[]): Phrase {
    const phrase: Phrase = { field, text, terms: [], weight: 0, nodes: [] };
    for (const stem of stems) {
      let term = this.terms.get(stem);
      if (!term)
        this.terms.set(
          stem,
          (term = {
            stem,
            weight: 0,
            phrases: [],
            asked: 0,
            places: 0,
            unknown: !isCommonWord(stem) || (stem.length < 3 && stem !== 'id'),
          }),
        );
      term.phrases.push(phrase);
      phrase.terms.push(term);
    }
    return phrase;
  }
}
