import { EMPTY_HASH, hashWith } from '@hintgate/text/quick-hash';
import { isCommonWord, nearInMeaning } from '../../words/lexicon';
import { memo } from '../../words/memo';
import { englishKeysOf, startsCountry } from './countries';
import type { Word } from './question';
import type { RankedSource } from '../selection';
import type { Stored } from '../value-index';
import { VALUE } from '../weights';

/** The stored values that the words `from` up to `to` may name. */
export interface NamedValues {
  from: number;
  to: number;
  found: { source: RankedSource; stored: Stored; strength: number }[];
}

const LONGEST = { words: 10, characters: 20 };

/** `German` may be stored as `Germany`. */
const placesOf = memo(2000, (stem) =>
  nearInMeaning(stem)
    .map(([other]) => other)
    .filter((other) => other.startsWith(stem.slice(0, 2)))
    .slice(0, 2),
);

/** Whether the words read as a name, and not as the ordinary words that some value also is. */
function looksLikeName(span: Word[], startsQuestion: boolean): boolean {
  if (span.some((word, at) => word.capital && (at > 0 || !startsQuestion))) return true;
  const telling = span.filter((word) => word.kind !== 'stop' && !word.operation);
  return (
    telling.length > 1 || telling.some(({ kind, stem }) => kind === 'word' && !isCommonWord(stem))
  );
}

function strengthOf({ whole, category, value }: Stored, span: Word[], name: boolean): number {
  if (span.every((word) => word.kind === 'stop' || word.operation)) {
    const code = value === value.toUpperCase() && value.length > 1;
    return whole && name && (code || span.length > 1) ? VALUE.name : 0;
  }
  if (!whole) return name ? VALUE.part : 0;
  return name ? VALUE.name : category ? VALUE.category : VALUE.plainWord;
}

function lookUp(
  key: string,
  words: Word[],
  from: number,
  to: number,
  sources: RankedSource[],
): NamedValues | undefined {
  let found: NamedValues['found'] | undefined;
  for (const source of sources) {
    const candidates = source.values.withKey(key);
    if (candidates.length === 0) continue;
    const span = words.slice(from, to);
    const name = looksLikeName(span, from === 0);
    for (const stored of candidates) {
      const strength = strengthOf(stored, span, name);
      if (strength > 0) (found ??= []).push({ source, stored, strength });
    }
  }
  if (!found) return undefined;
  const whole = found.filter(({ stored }) => stored.whole);
  return { from, to, found: whole.length > 0 ? whole : found };
}

function longestFrom(
  from: number,
  words: Word[],
  sources: RankedSource[],
): NamedValues | undefined {
  const { kind, stem } = words[from]!;
  const isUnspaced = kind === 'character';
  const end = Math.min(words.length, from + (isUnspaced ? LONGEST.characters : LONGEST.words));
  const mayBeCountry = isUnspaced && startsCountry(stem + (words[from + 1]?.stem ?? ''));
  let longest: NamedValues | undefined;
  let hash = EMPTY_HASH;
  for (let to = from + 1; to <= end; to++) {
    hash = hashWith(hash, words[to - 1]!.stem);
    let isWorthLooking = mayBeCountry;
    for (const { values } of sources) isWorthLooking ||= values.mayHave(hash);
    if (!isWorthLooking) continue;
    const key = words.slice(from, to).reduce((start, word) => start + word.stem, '');
    let found = lookUp(key, words, from, to, sources);
    if (mayBeCountry)
      for (const english of englishKeysOf(key)) found ??= lookUp(english, words, from, to, sources);
    longest = found ?? longest;
  }
  return longest;
}

/** The longest value that starts at each word, unless it lies within the one before. */
export function namedValues(words: Word[], sources: RankedSource[]): NamedValues[] {
  const named: NamedValues[] = [];
  if (sources.every(({ values }) => values.size === 0)) return named;
  for (let from = 0; from < words.length; from++) {
    const first = words[from]!;
    let longest = longestFrom(from, words, sources);
    if (
      first.capital &&
      first.kind === 'word' &&
      !first.operation &&
      !longest?.found[0]?.stored.whole
    )
      for (const place of placesOf(first.stem)) {
        const related = lookUp(place, words, from, from + 1, sources);
        if (related?.found[0]?.stored.whole) longest = related;
      }
    if (longest && longest.to > (named.at(-1)?.to ?? 0)) named.push(longest);
  }
  return named;
}
