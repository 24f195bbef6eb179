import { oncePer } from '@hintgate/text/once-per';
import type { Key, Node } from '../node';
import type { Steps } from '../stepwise';
import {
  type KeyName,
  MOST_WITH_KEY,
  readKeyName,
  namesAncestor,
  namesHeader,
  namesPerson,
  namesSuperior,
  rankAsPeople,
  thingOf,
} from './key-name';
import { isAlwaysFilled, type Place } from './key-values';

/** A table that a column may point to, going by names alone. */
export interface Guess {
  parent: Node;
  doubt: number;
}

/** How far each kind of likeness is from the plainest, `customer_id` and `customers`. */
export const DOUBT = {
  named: 0,
  /** The column has the name of the table's primary key. */
  sameKey: 0.5,
  /** `status_id` in `issues`, and `issue_statuses`. */
  kin: 0.75,
  /** A column of this name is declared to point there from another table. */
  precedent: 1,
  ancestor: 1,
  /** For each word of the column's name that is left over, before or after the table's. */
  wordBefore: 1,
  wordAfter: 1.5,
  otherNamespace: 1.75,
  person: 2,
  /** Added where the only tables of people have another prefix. */
  otherPeople: 1.5,
  header: 2,
  /** `country_id` and `geo_country`. */
  ending: 2,
  /** `cust_id` and `customers`. */
  clipped: 2.25,
  /** For each word of the table's name that the column's does not have. */
  tableWord: 0.25,
  view: 0.25,
  /** Nothing marks the column as a key. */
  unmarked: 3,
};

const DECORATIONS = new Set('dim fact fct tbl tb ref lu data info master'.split(' '));
const HEADER_ENDINGS = new Set(['header', 'headers', 'head', 'hdr']);
const CLIPPED_LETTERS = 3;
/** A name that more tables than this answer to says nothing. */
const MOST_ALIKE = 24;

export const namedWords = oncePer(({ own }: Node): string[] =>
  own.filter((word, at) => !DECORATIONS.has(word) && !(at > 0 && HEADER_ENDINGS.has(word))),
);

const ANYWHERE: string[] = [];
const NO_TABLES: Node[] = [];
const namespaceKey = oncePer((namespace: string[]): string => namespace.join());

/** Tables by a name, within each namespace. */
class Directory {
  private readonly namespaces = new Map<string, Map<string, Node[]>>();

  add(namespace: string[], name: string, node: Node): void {
    const names = this.namespaces.get(namespaceKey(namespace)) ?? new Map<string, Node[]>();
    const tables = names.get(name) ?? [];
    if (tables.length <= MOST_ALIKE && !tables.includes(node)) tables.push(node);
    this.namespaces.set(namespaceKey(namespace), names.set(name, tables));
  }

  get(namespace: string[], name: string): Node[] {
    const found = this.namespaces.get(namespaceKey(namespace))?.get(name);
    return found && found.length <= MOST_ALIKE ? found : NO_TABLES;
  }
}

/** How the names of a table's kin may start: `issues` and `issue_statuses`, or `categories` and `category_types`. */
const familyNamesOf = oncePer(({ own }: Node): { letters: string; length: number }[] =>
  own.flatMap((word, at) => {
    const endings = new Set([word, word.replace(/ies$/, 'y').replace(/s$/, '')]);
    return [...endings].map((ending) => ({
      letters: own.slice(0, at).join('') + ending,
      length: at + 1,
    }));
  }),
);

const guessesOf = (parents: Node[], doubt: number): Guess[] =>
  parents.map((parent) => ({ parent, doubt }));

/** Finds the tables that the name of a column may stand for. */
export class Parents {
  private readonly byName = new Directory();
  private readonly byNameAnywhere = new Directory();
  private readonly byEnding = new Directory();
  private readonly byFirstLetters = new Directory();
  private readonly people = new Directory();
  private readonly byKey = new Directory();
  private readonly byPrecedent = new Directory();

  static *of(nodes: Node[], declared: Key[]): Steps<Parents> {
    const parents = new Parents();
    for (const node of nodes) yield parents.add(node);
    for (const node of nodes) yield parents.addOtherNames(node);
    for (const { child, columns, parent } of declared) {
      const { plain, words } = readKeyName(columns[0] ?? '');
      if (parent !== child && columns.length === 1 && words.length > 0)
        yield parents.byPrecedent.add(child.namespace, plain, parent);
    }
    return parents;
  }

  private add(node: Node): void {
    const { namespace, table } = node;
    const words = namedWords(node);
    for (const name of [node.own, [...namespace.slice(-1), ...words]]) this.addName(name, node);
    if (table.kind === 'view' || node.aside) return;
    if (rankAsPeople(words, table) !== undefined) {
      this.people.add(namespace, 'near', node);
      this.people.add(ANYWHERE, 'anywhere', node);
    }
    for (let at = 1; at < words.length; at++)
      this.byEnding.add(namespace, thingOf(words.slice(at)), node);
    this.byFirstLetters.add(namespace, words.at(-1)?.slice(0, CLIPPED_LETTERS) ?? '', node);
    const [key, ...rest] = table.primary_key;
    if (key === undefined || rest.length > 0) return;
    const { plain, words: named, mark } = readKeyName(key);
    const isBorrowed = table.foreign_keys.some(({ columns }) => columns.includes(key));
    if (mark !== 'none' && named.length > 0 && plain !== 'rowid' && !isBorrowed)
      this.byKey.add(namespace, plain, node);
  }

  private addName(words: string[], node: Node): void {
    this.byName.add(node.namespace, thingOf(words), node);
    this.byNameAnywhere.add(ANYWHERE, thingOf(words), node);
  }

  /** `order_info` answers to `order`, and `product_loan` to `loan_product`, if no table is so named. */
  private addOtherNames(node: Node): void {
    const words = namedWords(node);
    for (const name of words.length === 2 ? [words, words.toReversed()] : [words]) {
      const holders = this.byName.get(node.namespace, thingOf(name));
      if (!holders.some(({ own }) => thingOf(own) === thingOf(name))) this.addName(name, node);
    }
  }

  /** Likeliest first. */
  guesses(place: Place, name: KeyName): Guess[] {
    const { node } = place;
    // A table points to itself only by its whole name, and then some rows point to none.
    const canPointUp =
      name.mark === 'id' &&
      !isAlwaysFilled(place) &&
      thingOf(name.words).endsWith(thingOf(node.own));
    const byNames = this.byNames(node, name).filter(({ parent }) => parent !== node || canPointUp);
    return [...this.byRole(place, name), ...byNames].sort((a, b) => a.doubt - b.doubt);
  }

  private byNames(node: Node, { plain, words, needed, mark }: KeyName): Guess[] {
    const { namespace } = node;
    if (words.length === 0) return [];
    if (mark === 'none') {
      const named = this.byName.get(namespace, thingOf(words));
      const kin = this.kinOf(node, words).map(({ parent }) => parent);
      return guessesOf([...named, ...kin], DOUBT.unmarked);
    }
    const keyed = this.byKey.get(namespace, plain);
    const precedents = this.byPrecedent.get(namespace, plain);
    const guesses = [
      ...guessesOf(keyed.length <= MOST_WITH_KEY ? keyed : [], DOUBT.sameKey),
      ...guessesOf(precedents.length === 1 ? precedents : [], DOUBT.precedent),
      ...guessesOf(this.byNameAnywhere.get(ANYWHERE, thingOf(words)), DOUBT.otherNamespace),
    ];
    // Where the role comes last, the first word is more likely the table's than the last is.
    const before = needed < words.length ? DOUBT.wordAfter + DOUBT.tableWord : DOUBT.wordBefore;
    for (let start = 0; start < words.length; start++) {
      for (let end = words.length; end > start && end >= needed; end--) {
        const leftOver = start * before + (words.length - end) * DOUBT.wordAfter;
        for (const { parent, doubt } of this.byPhrase(node, words.slice(start, end), mark))
          guesses.push({ parent, doubt: doubt + leftOver });
      }
    }
    return guesses;
  }

  /** The tables that are named after the child's, and then the phrase. */
  private kinOf(child: Node, phrase: string[]): Guess[] {
    return familyNamesOf(child).flatMap(({ letters, length }) =>
      guessesOf(
        this.byName.get(child.namespace, thingOf([letters, ...phrase])),
        DOUBT.kin - length / 100,
      ),
    );
  }

  private byPhrase(child: Node, phrase: string[], mark: KeyName['mark']): Guess[] {
    const { namespace, own } = child;
    const thing = thingOf(phrase);
    const guesses = guessesOf(this.byName.get(namespace, thing), DOUBT.named);
    guesses.push(...this.kinOf(child, phrase));
    const alike = (parents: Node[], doubt: number): Guess[] =>
      parents.map((parent) => {
        const unexplained = namedWords(parent)
          .slice(0, -phrase.length)
          .filter((word) => !own.includes(word));
        return { parent, doubt: doubt + DOUBT.tableWord * unexplained.length };
      });
    if (mark !== 'attached')
      guesses.push(...alike(this.byEnding.get(namespace, thing), DOUBT.ending));
    const [word = '', ...more] = phrase;
    if (mark === 'id' && more.length === 0 && word.length >= CLIPPED_LETTERS) {
      const longer = this.byFirstLetters
        .get(namespace, word.slice(0, CLIPPED_LETTERS))
        .filter((parent) => namedWords(parent).at(-1)!.startsWith(word));
      guesses.push(...alike(longer, DOUBT.clipped));
    }
    return guesses;
  }

  /** For names that say what the other row is to this one, and not which table it is in. */
  private byRole(place: Place, name: KeyName): Guess[] {
    const { node } = place;
    const guesses: Guess[] = [];
    const isOfPeople = (): boolean =>
      rankAsPeople(namedWords(node).slice(-1), node.table) !== undefined;
    const pointsUp = namesAncestor(name, node.own) || (namesSuperior(name) && isOfPeople());
    if (pointsUp && !isAlwaysFilled(place)) guesses.push({ parent: node, doubt: DOUBT.ancestor });
    if (namesPerson(name) && (name.mark !== 'none' || name.plain.endsWith('by'))) {
      const near = this.people.get(node.namespace, 'near');
      for (const parent of near.length > 0 ? near : this.people.get(ANYWHERE, 'anywhere')) {
        const doubt = DOUBT.person + rankAsPeople(namedWords(parent), parent.table)! / 10;
        guesses.push({ parent, doubt: near.length > 0 ? doubt : doubt + DOUBT.otherPeople });
      }
    }
    const initial = /^([a-z])id$/.exec(name.plain)?.[1];
    const isLoneId = name.words.length === 0 && node.table.primary_key.length < 2;
    if (initial || (namesHeader(name) && !isLoneId)) {
      for (let length = 1; length < node.own.length; length++) {
        if (initial && !node.own[length - 1]!.startsWith(initial)) continue;
        const headers = this.byName.get(node.namespace, thingOf(node.own.slice(0, length)));
        guesses.push(...guessesOf(headers, DOUBT.header - length / 100));
      }
    }
    return guesses;
  }
}
