import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gramsOf, isUnspaced, stemOf } from '../terms';
import { memo } from './memo';
import {
  ABBREVIATIONS,
  ASIDES,
  DERIVED,
  MACHINERY,
  MACHINERY_COLUMNS,
  OPERATIONS,
  PARTS,
  POINTERS,
  SYNONYMS,
} from './vocabulary';

/** How a word of a question bears on a word of a schema. */
export type Relation = 'synonym' | 'pointer' | 'abbreviation';

const NO_RELATIONS = new Map<string, Relation>();
const stemsIn = (words: string): string[] => words.trim().split(/\s+/).map(stemOf);
const linesIn = (text: string): string[] => text.trim().split('\n');

function readVocabulary(): Map<string, Map<string, Relation>> {
  const related = new Map<string, Map<string, Relation>>();
  const link = (from: string[], to: string[], relation: Relation): void => {
    for (const stem of from) {
      const near = related.get(stem) ?? new Map<string, Relation>();
      for (const other of to) if (other !== stem) near.set(other, relation);
      related.set(stem, near);
    }
  };
  for (const line of linesIn(POINTERS)) {
    const [asked = [], answering = []] = line.split(':').map(stemsIn);
    link(asked, answering, 'pointer');
  }
  for (const stems of linesIn(SYNONYMS).map(stemsIn)) link(stems, stems, 'synonym');
  for (const pair of ABBREVIATIONS.trim().split(/\s+/)) {
    const [short = '', long = ''] = pair.split('=').map(stemOf);
    for (const [stem, near] of related) {
      const relation = near.get(long);
      if (relation && relation !== 'abbreviation') link([stem], [short], relation);
    }
    link([long], [short], 'abbreviation');
    link([short], [long], 'abbreviation');
  }
  return related;
}

let vocabulary: Map<string, Map<string, Relation>> | undefined;
let dictionary: string | undefined;

/**
 * A stem's line of the dictionary that the build derives from WordNet: `+` if it is common or
 * else `-`, then its related stems, each after its nearness in tenths. The lines are sorted.
 */
function entryOf(stem: string): string | undefined {
  dictionary ??= readFileSync(
    createRequire(import.meta.url).resolve('#dist/lexicon.txt'),
    'latin1',
  );
  let [low, high] = [0, dictionary.length];
  while (low < high) {
    const start = dictionary.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    const space = dictionary.indexOf(' ', start);
    const end = dictionary.indexOf('\n', space);
    const found = dictionary.slice(start, space);
    if (found === stem) return dictionary.slice(space + 1, end);
    if (found < stem) low = end + 1;
    else high = start;
  }
  return undefined;
}

const operations = new Set(OPERATIONS.trim().split(/\s+/));

const asides = new Set(stemsIn(ASIDES));
const machinery = new Set(stemsIn(MACHINERY));
const machineryColumns = new Set(stemsIn(MACHINERY_COLUMNS));
const parts = new Set(stemsIn(PARTS));

/** Words for what a table can give if it has all the stems of one of the recipes. */
export const DERIVATIONS = linesIn(DERIVED).map((line) => {
  const [words = '', recipes = ''] = line.split(': ');
  return { words: words.split(' '), recipes: recipes.split(', ').map(stemsIn) };
});

export const marksAside = (stem: string): boolean => asides.has(stem);
export const marksMachinery = (word: string): boolean =>
  (isUnspaced(word) ? gramsOf(word) : [stemOf(word)]).some((term) => machinery.has(term));
export const isMachineryColumn = (stem: string): boolean => machineryColumns.has(stem);
export const marksPart = (word: string): boolean => parts.has(stemOf(word));
export const isOperation = (word: string): boolean => operations.has(word);
export const relationsOf = (stem: string): ReadonlyMap<string, Relation> =>
  (vocabulary ??= readVocabulary()).get(stem) ?? NO_RELATIONS;
export const isInVocabulary = (stem: string): boolean => relationsOf(stem).size > 0;
const markOf = memo(20_000, (stem) =>
  isInVocabulary(stem) ? '+' : (entryOf(stem)?.charAt(0) ?? ''),
);
export const isWord = (stem: string): boolean => markOf(stem) !== '';
export const isCommonWord = (stem: string): boolean => markOf(stem) === '+';

/** The stems that the dictionary puts near this one, nearest first, each with a nearness below 1. */
export function nearInMeaning(stem: string): [stem: string, nearness: number][] {
  const found = entryOf(stem)?.matchAll(/(\d)([a-z]+)/g) ?? [];
  return Array.from(found, ([, tenths, other = '']) => [other, Number(tenths) / 10]);
}
