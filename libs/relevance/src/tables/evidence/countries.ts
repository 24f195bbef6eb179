import { wordsOf } from './question';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('');
const NONE: string[] = [];

const namesIn = (language: string, style: 'long' | 'short'): Intl.DisplayNames =>
  new Intl.DisplayNames(language, { type: 'region', style, fallback: 'none' });

function readCountries(): Map<string, string[]> {
  const chinese = namesIn('zh', 'short');
  const english = [namesIn('en', 'long'), namesIn('en', 'short')];
  const countries = new Map<string, string[]>();
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const name = chinese.of(code);
    if (!name) continue;
    const spellings = english.map((names) => names.of(code) ?? code);
    if (code === 'US') spellings.push('USA');
    const keys = spellings.map((spelling) =>
      wordsOf(spelling)
        .map(({ stem }) => stem)
        .join(''),
    );
    countries.set(name, [...new Set(keys)]);
  }
  return countries;
}

let countries: Map<string, string[]> | undefined;
let starts: Set<string> | undefined;

/** The keys under which the value index has a country's English names, by its Chinese name. */
export const englishKeysOf = (name: string): string[] =>
  (countries ??= readCountries()).get(name) ?? NONE;

/** Whether some country's Chinese name starts with these two characters. */
export function startsCountry(pair: string): boolean {
  starts ??= new Set([...(countries ??= readCountries()).keys()].map((name) => name.slice(0, 2)));
  return starts.has(pair);
}
