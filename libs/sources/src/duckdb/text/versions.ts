// Versions look like fractions, but 1.10 comes after 1.9 and is not 1.1.
import type { Session } from '../reader/session';
import { matcherOf, matchSql, MISSING } from './spellings';

export interface Fractions {
  name: string;
  /** Its name in the table of text. */
  cell: string;
  /** The values in its first rows. */
  seen: string[];
}

const NAMES_VERSION =
  /(?<!con|a|di|in|re)version|版本|バージョン|(?<![a-z])(?:ver|release)(?![a-z])/i;
const NAMES_AMOUNT = /price|cost|amount|total|salary|preis|betrag|prix|precio|价|金额/i;
/** No sign, no unit, and no fraction such as .05 or .125. */
const VERSION = String.raw`\d+(?:\.(?:0|[1-9]\d?))?`;
const LOSES_ZERO = String.raw`\d+\.\d+0`;
const SHORT = String.raw`\d+\.\d`;

/** How far it seems that a column holds versions. */
export type Likelihood = 'likely' | 'possible';

/**
 * The columns that would lose a last zero as numbers, where that zero may matter. Amounts are
 * written with a fixed count of decimals or with no last zeros, so 1.10 beside 1.9 is a sign of it.
 */
export async function possibleVersions<Column extends Fractions>(
  session: Session,
  from: string,
  columns: Column[],
): Promise<[Column, Likelihood][]> {
  const suspects = columns.filter(
    ({ name, seen }) =>
      NAMES_VERSION.test(name) || (!NAMES_AMOUNT.test(name) && seen.every(matcherOf(VERSION))),
  );
  if (suspects.length === 0) return [];
  const verdicts = suspects.map(({ name, cell }) => {
    const some = (pattern: string): string => `bool_or(${matchSql(cell, pattern)})`;
    if (NAMES_VERSION.test(name)) return `${some(LOSES_ZERO)}, true`;
    return `${some(LOSES_ZERO)} AND bool_and(${matchSql(cell, `${VERSION}|${MISSING}`)}), ${some(SHORT)}`;
  });
  const found = await session.counts(`SELECT ${verdicts.join()} FROM ${from}`);
  return suspects.flatMap((column, at): [Column, Likelihood][] =>
    found[2 * at] ? [[column, found[2 * at + 1] ? 'likely' : 'possible']] : [],
  );
}
