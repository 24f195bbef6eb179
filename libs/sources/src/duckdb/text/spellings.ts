// The ways in which people write numbers, dates and truth values. Each pattern is read both by
// JavaScript and by DuckDB, whatever the letter case, and must match a whole cell.
import { literal } from '../dialect';

export interface Spelling {
  type: 'BIGINT' | 'DOUBLE' | 'BOOLEAN' | 'DATE' | 'TIME' | 'TIMESTAMP' | 'TIMESTAMPTZ';
  pattern: string;
  /** SQL for the value of a cell that matches. It gives null for one such as 31 February. */
  convert(cell: string): string;
  /** What it takes for granted, where another spelling may read the same cell otherwise. */
  assumes?: Convention;
  note?: string;
}

export type Convention =
  | 'decimal point'
  | 'decimal comma'
  | 'day first'
  | 'month first'
  | 'year first';

export const MISSING = String.raw`n/?a|n\.a\.|null|none|nan|\\N|-+|[–—?]|\.+|#(?:n/a|div/0!|value!|ref!|name\?|num!|null!)`;
export const TOTAL_LABEL = String.raw`(?:(?:grand |sub-? ?)?totals?|totale|totaal|sum|summe|gesamt\w*|итого|всего)(?:[ :].*)?|[合总總小][计計]|합계`;

export function matcherOf(pattern: string): (cell: string) => boolean {
  const whole = new RegExp(`^(?:${pattern})$`, 'i');
  return (cell) => whole.test(cell);
}

export const matchSql = (cell: string, pattern: string): string =>
  `regexp_full_match(${cell}, ${literal(pattern)}, 'i')`;

export const isMissing = matcherOf(MISSING);
export const isTotalLabel = matcherOf(TOTAL_LABEL);

const cast = (type: Spelling['type'], pattern: string, more?: Partial<Spelling>): Spelling => ({
  type,
  pattern,
  convert: (cell) => `TRY_CAST(${cell} AS ${type})`,
  ...more,
});

/** A leading zero marks a code. So do more digits than a spreadsheet or JSON keeps exactly. */
const WHOLE = String.raw`0|[1-9]\d{0,14}`;
const FIXED_SPACES = '\u00a0\u202f\u2009';
const grouped = (marks: string): string =>
  String.raw`[1-9]\d{0,2}(?:[${marks}'’${FIXED_SPACES}]\d{3}){1,4}`;
const LAKHS = String.raw`[1-9]\d?(?:,\d\d)+,\d{3}`;

/** An exponent needs a sign or a fraction, since 12E3 is more often a code. */
const withFraction = (whole: string, mark: string): string =>
  String.raw`(?:${whole})(?:e[-+]\d+)?|\+?(?:${whole})?[${mark}]\d+(?:e[-+]?\d+)?`;

function numberSpellings(unit: string | undefined): Spelling[] {
  const space = `[ ${FIXED_SPACES}]?`;
  const [before, after] = unit ? [`(?:[${unit}]${space})?`, `(?:${space}[${unit}])?`] : ['', ''];
  const signed = (size: string): string =>
    String.raw`(?:[-−]?${before}|${before}[-−])(?:${size})${after}|${before}\(${before}(?:${size})${after}\)|${before}(?:${size})-${after}`;
  const spelling = (
    type: Spelling['type'],
    size: string,
    mark: string,
    assumes?: Convention,
  ): Spelling => ({
    type,
    pattern: signed(size),
    convert: (cell) => {
      const digits = `regexp_replace(${cell}, '([eE][-+]?)|[^0-9${mark}]', '\\1', 'g')`;
      const sign = `if(regexp_matches(${cell}, '^[^0-9]*[-−(]|[0-9]-'), -1, 1)`;
      return `${sign} * TRY_CAST(replace(${digits}, ',', '.') AS ${type})`;
    },
    assumes,
    note: unit && `In ${unit}.`,
  });
  return [
    cast('BIGINT', `-?(?:${WHOLE})`),
    spelling('BIGINT', `${WHOLE}|${grouped('')}`, ''),
    cast('DOUBLE', `-?(?:${withFraction(WHOLE, '.')}|inf|infinity)`, { assumes: 'decimal point' }),
    spelling(
      'DOUBLE',
      withFraction(`${WHOLE}|${grouped(', ')}|${LAKHS}`, '.'),
      '.',
      'decimal point',
    ),
    spelling('DOUBLE', withFraction(`${WHOLE}|${grouped('. ')}`, ','), ',', 'decimal comma'),
  ];
}

const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:\.\d+)?)?`;
const CLOCK_FORMATS = ['', ' %H:%M', ' %H:%M:%S', ' %H:%M:%S.%f', ' %I:%M %p', ' %I:%M:%S %p'];
const ISO_DAY = String.raw`\d{4}-\d\d-\d\d`;
/** Other years of two digits could well be of either century. */
const SHORT_YEAR = String.raw`(?:[0-27-9]\d|3[0-5])`;

/** `formats` have a space for each separator. A day may be followed by a time. */
function daySpellings(pattern: string, formats: string[], assumes?: Convention): Spelling[] {
  const spelling = (type: Spelling['type'], end: string, clocks: string[]): Spelling => ({
    type,
    pattern: `(?:${pattern})${end}`,
    convert: (cell) => {
      const all = formats.flatMap((day) =>
        clocks.map((clock) => literal(day + clock.replace('.', ' '))),
      );
      return `try_strptime(trim(regexp_replace(${cell}, '[-/., 年月日]+', ' ', 'g')), [${all.join()}])::${type}`;
    },
    assumes,
    note: formats[0]!.includes('%y') ? 'Years of two digits were read as 1970 to 2035.' : undefined,
  });
  return [
    spelling('DATE', '', ['']),
    spelling('TIMESTAMP', `(?:,? ${CLOCK}(?: [ap]m)?)?`, CLOCK_FORMATS),
  ];
}

const OTHER_SPELLINGS: Spelling[] = [
  cast('BOOLEAN', 'true|false'),
  cast('DATE', ISO_DAY),
  cast('TIMESTAMP', `${ISO_DAY}(?:[ T]${CLOCK})?`),
  cast('TIMESTAMPTZ', String.raw`${ISO_DAY}[ T]${CLOCK}(?:Z| UTC|[-+]\d\d(?::?\d\d)?)`),
  cast('TIME', String.raw`(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d+)?`),
  ...daySpellings(String.raw`(?:19|20)\d\d(?:[-/]\d\d?[-/]\d\d?|\.\d\d\.\d\d|年\d\d?月\d\d?日)`, [
    '%Y %m %d',
  ]),
  ...daySpellings(String.raw`\d\d?\.\d\d?\.[12]\d{3}`, ['%d %m %Y']),
  ...daySpellings(String.raw`\d\d?[-/]\d\d?[-/]\d{4}`, ['%d %m %Y'], 'day first'),
  ...daySpellings(String.raw`\d\d?[-/]\d\d?[-/]\d{4}`, ['%m %d %Y'], 'month first'),
  ...daySpellings(
    String.raw`(?:\d\d?/\d\d?/|\d\d[-.]\d\d[-.])${SHORT_YEAR}`,
    ['%d %m %y'],
    'day first',
  ),
  ...daySpellings(
    String.raw`(?:\d\d?/\d\d?/|\d\d-\d\d-)${SHORT_YEAR}`,
    ['%m %d %y'],
    'month first',
  ),
  ...daySpellings(String.raw`${SHORT_YEAR}[-/.]\d\d[-/.]\d\d`, ['%y %m %d'], 'year first'),
  ...daySpellings(String.raw`\d\d?[- ][a-z]{3,9}[- ]\d{4}`, ['%d %b %Y', '%d %B %Y']),
  ...daySpellings(String.raw`\d\d?-[a-z]{3}-${SHORT_YEAR}`, ['%d %b %y']),
  ...daySpellings(String.raw`[a-z]{3,9}\.? \d\d?,? \d{4}`, ['%b %d %Y', '%B %d %Y']),
];

/** The spellings that some cells of a column leave possible, the plainest first. */
export function spellingsFor(cells: string[]): Spelling[] {
  const unit = /[\p{Sc}%]/u.exec(cells.join(''))?.[0];
  return [...numberSpellings(unit), ...OTHER_SPELLINGS].filter(({ pattern }) =>
    cells.every(matcherOf(pattern)),
  );
}

export const isNumeric = ({ type }: Spelling): boolean => type === 'BIGINT' || type === 'DOUBLE';
