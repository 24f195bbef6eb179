import { HintgateError } from '@hintgate/protocol/errors';
import { nearest } from '@hintgate/text/nearest';
import { namePatterns } from '@hintgate/masking/mask-patterns';

/** A table as `hide` may name it. */
export interface NamedTable {
  /** Such as `users` and `public.users`. */
  spellings: string[];
  columns: string[];
}

/** A `hide` pattern that names nothing. */
export interface Unmatched {
  pattern: string;
  /** What it most likely misspells. */
  suggestion: string | undefined;
}

/** Leaves out accents and tells no full-width letter from a plain one, as people do in typing. */
const roughly = (name: string): string => name.normalize('NFKD').replace(/\p{M}|["`[\]]/gu, '');

/** Names that other patterns hide are not suggested, since callers see the suggestion too. */
function suggestionFor(pattern: string, hide: string[], tables: NamedTable[]): string | undefined {
  const hidden = namePatterns(hide);
  const names = tables
    .filter(({ spellings }) => !hidden.namesTable(spellings))
    .flatMap(({ spellings, columns }) => {
      const shown = columns.filter((column) => !hidden.namesColumn(spellings, column));
      const qualified = spellings.flatMap((table) => shown.map((column) => `${table}.${column}`));
      return [...spellings, ...shown, ...qualified];
    });
  // Only a name of as many parts will do, or `users` would be suggested for `users.pasword`.
  const partsIn = (name: string): number => name.split('.').length;
  const wanted = roughly(pattern);
  const alike = names.filter((name) => partsIn(name) === partsIn(wanted));
  const byRoughName = new Map(alike.map((name) => [roughly(name), name]));
  return byRoughName.get(nearest(wanted, byRoughName.keys()) ?? '');
}

export const hasWildcard = (pattern: string): boolean => pattern.includes('*');

/** `tables` is everything in the database, whether it is shown or not. */
export function findUnmatched(hide: string[], tables: NamedTable[]): Unmatched[] {
  return hide
    .filter((pattern) => {
      const only = namePatterns([pattern]);
      return !tables.some(
        ({ spellings, columns }) =>
          only.namesTable(spellings) || columns.some((name) => only.namesColumn(spellings, name)),
      );
    })
    .map((pattern) => ({
      pattern,
      suggestion: hasWildcard(pattern) ? undefined : suggestionFor(pattern, hide, tables),
    }));
}

/** A misspelt name would show what it was meant to hide. A wildcard may be meant for later tables. */
export function refuseUnmatched(unmatched: Unmatched[]): void {
  const causes = unmatched
    .filter(({ pattern }) => !hasWildcard(pattern))
    .map(({ pattern, suggestion }) => {
      const advice = suggestion === undefined ? '' : ` Did you mean "${suggestion}"?`;
      return `"${pattern}" under "hide" names no table or column.${advice}`;
    });
  if (causes.length === 0) return;
  throw new HintgateError(
    'forbidden',
    'unmatched_hide',
    `${causes.join(' ')} The source is stopped until the config is corrected. To hide something that does not exist yet, use a pattern with "*".`,
  );
}
