import { matchesPattern } from '@hintgate/protocol/caller';

/** The patterns of `hide`, `unmask`, `include` and `exclude`, which ignore letter case and quotes. */
export interface NamePatterns {
  /** `spellings` are the ways to name one table, such as `users` and `public.users`. */
  namesTable(spellings: string[]): boolean;
  namesColumn(spellings: string[], column: string): boolean;
}

const fold = (name: string): string => name.normalize('NFC').toLowerCase();

/** A name may itself hold a dot, so every dot may be the one before the column. */
function readings(pattern: string): [table: string, column: string][] {
  const dots = [...pattern.matchAll(/\./g)];
  const splits = dots.map(({ index }): [string, string] => [
    pattern.slice(0, index),
    pattern.slice(index + 1),
  ]);
  return [['*', pattern], ...splits];
}

export function namePatterns(written: readonly string[]): NamePatterns {
  const patterns = written.flatMap((pattern) => [
    ...new Set([fold(pattern), fold(pattern.trim().replace(/["`[\]]/g, ''))]),
  ]);
  const columns = patterns.flatMap(readings);
  const matches = (pattern: string, spellings: string[]): boolean =>
    pattern === '*' || spellings.some((name) => matchesPattern(pattern, fold(name)));
  return {
    namesTable: (spellings) => patterns.some((pattern) => matches(pattern, spellings)),
    namesColumn: (spellings, name) =>
      columns.some(([table, column]) => matches(column, [name]) && matches(table, spellings)),
  };
}
