import type { Table } from '@hintgate/protocol';
import { headOf } from '@hintgate/text/clip';
import { isStopWord, stemOf } from '../../terms';
import { splitCompound } from '../../words/compounds';
import { splitNames, titleOf, wordsIn } from '../catalogue/namespaces';
import type { Steps } from '../catalogue/stepwise';

const MOST = { columns: 20, commentChars: 80, readChars: 2000, words: 5000 };
const SPELLED_WORD = /^\p{Ll}{3,}$/u;

/** All that is embedded of a catalogue. It has no stored value. */
export interface CatalogueTexts {
  /** For each table: its name, the start of its comment, and its first columns. */
  outlines: string[];
  /** For each table: its name without any prefix, and a comment that reads as a name. */
  names: string[];
  /** One word for each stem in the names of tables and columns. */
  words: string[];
}

/** `outgoing` masks a comment before it is cut, which could leave a secret unrecognisable. */
export function* textsOf(
  tables: Table[],
  outgoing: (text: string) => string,
): Steps<CatalogueTexts> {
  const split = yield* splitNames(tables.map(({ name }) => name));
  const [outlines, names]: [string[], string[]] = [[], []];
  const wordOfStem = new Map<string, string>();
  const note = (words: string[]): void => {
    for (const word of words.flatMap(splitCompound))
      if (SPELLED_WORD.test(word) && !isStopWord(word) && !wordOfStem.has(stemOf(word)))
        wordOfStem.set(stemOf(word), word);
  };
  for (const { own } of split) note(own);
  for (const [at, table] of tables.entries()) {
    const { namespace, own } = split[at]!;
    const comment = table.comment && outgoing(headOf(table.comment, MOST.readChars));
    const columns = table.columns.map(({ name }) => wordsIn(name));
    const about = comment ? ` (${headOf(comment, MOST.commentChars)})` : '';
    const listed = columns.slice(0, MOST.columns).map((words) => words.join(' '));
    outlines.push(`${[...namespace, ...own].join(' ')}${about}: ${listed.join(', ')}`);
    names.push(`${own.join(' ')} ${titleOf({ comment }) ?? ''}`.trim());
    note(columns.flat());
    yield;
  }
  return { outlines, names, words: [...wordOfStem.values()].slice(0, MOST.words) };
}
