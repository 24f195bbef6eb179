// A column gets a type only if every cell fits one spelling, and no other would read it differently.
// Notes never quote a cell, which may be hidden or sensitive.
import { maskText } from '@hintgate/masking/mask';
import type { Column } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { quote } from '../dialect';
import type { FileTable } from '../reader/data-files';
import type { Session } from '../reader/session';
import {
  isMissing,
  isNumeric,
  matchSql,
  MISSING,
  spellingsFor,
  type Convention,
  type Spelling,
} from './spellings';
import { cellNames, counted, newTableName, type TextColumn, type TextTable } from './text-table';
import { withoutTotal } from './totals';
import { possibleVersions, type Likelihood } from './versions';

const ROWS_LOOKED_AT = 500;
const TITLE_CHARS = 200;

interface Study {
  column: TextColumn;
  /** Its name in the table of text. */
  cell: string;
  /** The values in its first rows. */
  seen: string[];
  /** The spellings that nothing has ruled out yet. */
  possible: Spelling[];
  /** Those that every cell fits. */
  fitting: Spelling[];
  /** How many cells say that there is no value, as n/a does. */
  missing: number;
  versions?: Likelihood;
}

function studyOf(column: TextColumn, cell: string, cells: (string | null)[]): Study {
  const seen = [...new Set(cells)].filter((it): it is string => it !== null && !isMissing(it));
  const allows = (spelling: Spelling): boolean => {
    if (column.holds === 'strings') return !isNumeric(spelling) && spelling.type !== 'BOOLEAN';
    if (column.holds === 'fractions') return spelling.assumes === 'decimal point';
    return column.holds !== 'json';
  };
  return {
    column,
    cell,
    seen,
    possible: spellingsFor(seen).filter(allows),
    fitting: [],
    missing: 0,
  };
}

/** Tries spellings on every row, in one scan. */
async function tryOut(session: Session, from: string, trials: [Study, Spelling][]): Promise<void> {
  if (trials.length === 0) return;
  const counts = trials.map(([{ cell }, spelling]) => {
    const fits = `${matchSql(cell, spelling.pattern)} AND ${spelling.convert(cell)} IS NOT NULL`;
    const verdict = `CASE WHEN ${cell} IS NULL THEN NULL WHEN ${fits} THEN 0 WHEN ${matchSql(cell, MISSING)} THEN 1 ELSE 2 END`;
    return `count(${cell}), max(${verdict}), sum(${verdict})`;
  });
  const found = await session.counts(`SELECT ${counts.join()} FROM ${from}`);
  trials.forEach(([study, spelling], at) => {
    const [filled = 0, worst = 0, missing = 0] = found.slice(at * 3, at * 3 + 3);
    if (filled === 0) study.possible = [];
    if (worst === 2 || missing === filled) return;
    study.fitting.push(spelling);
    study.missing = missing;
  });
}

async function keepVersionsAsText(session: Session, from: string, all: Study[]): Promise<void> {
  const fractions = all
    .filter(({ fitting }) => fitting[0]?.assumes === 'decimal point')
    .map((study) => ({ name: study.column.name, cell: study.cell, seen: study.seen, study }));
  for (const [{ study }, versions] of await possibleVersions(session, from, fractions))
    Object.assign(
      study,
      versions === 'likely' ? { fitting: [], missing: 0, versions } : { versions },
    );
}

/** What the fitting spellings take for granted, if even the plainest takes anything. */
const conventionsOf = ({ fitting }: Study): Convention[] =>
  fitting[0]?.assumes ? [...new Set(fitting.flatMap(({ assumes }) => assumes ?? []))] : [];

/** Where a column fits two conventions, the other columns of its table may show which is meant. */
function chosenFor(study: Study, all: Study[], expectsPoint: boolean): Spelling | undefined {
  const conventions = conventionsOf(study);
  if (conventions.length < 2) return study.fitting[0];
  const shown = all.map(conventionsOf).flatMap((it) => (it.length === 1 ? it : []));
  const meant = conventions.filter((it) => shown.includes(it));
  // A bare 1.234 is how programs write a fraction. A bare 1,234 says nothing.
  const isPlain = !study.seen.some((cell) => /[^\d.-]/.test(cell));
  if (meant.length === 0 && expectsPoint && isPlain) meant.push('decimal point');
  return meant.length === 1 ? study.fitting.find(({ assumes }) => assumes === meant[0]) : undefined;
}

/** Why a column that looks like numbers or dates is text. */
function whyText(study: Study): string | undefined {
  const { seen, column } = study;
  if (study.versions === 'likely')
    return 'Kept as text: these may be versions, whose last zero counts. TRY_CAST gives numbers.';
  const conventions = conventionsOf(study);
  if (conventions.length > 1)
    return `Kept as text: it could be written with ${conventions.join(' or ')}.`;
  if (seen.length === 0 || column.holds === 'json') return undefined;
  if (seen.every((cell) => /^\d+$/.test(cell)) && seen.some((cell) => /^0\d|\d{16}/.test(cell)))
    return 'Codes, kept as text with every digit.';
  const spellings = seen.slice(0, 50).map((cell) => spellingsFor([cell])[0]);
  const typed = spellings.filter((it) => it !== undefined);
  if (typed.length * 2 <= spellings.length || typed[0]!.type === 'BOOLEAN') return undefined;
  if (!isNumeric(typed[0]!)) return 'Kept as text: not every value is a date of one form.';
  if (column.holds === 'strings') return 'Text, as the file has it in quotes.';
  return 'Kept as text: not every value is a number of one form. TRY_CAST gives NULL for the others.';
}

function notesOn(study: Study, { type, note, assumes }: Spelling): (string | false | undefined)[] {
  const { column, seen, missing, versions } = study;
  const mayBeDays =
    type === 'BIGINT' &&
    /date|day|datum|fecha|日/i.test(column.name) &&
    seen.every((cell) => /^[345]\d{4}$/.test(cell));
  return [
    note,
    conventionsOf(study).length > 1 && `Read with ${assumes}, which its own cells do not show.`,
    versions && 'Read as numbers, which drops a last zero. That matters if these are versions.',
    missing > 0 && `NULL in ${counted(missing, 'cell')} with n/a, an error or the like.`,
    mayBeDays && `These may be a spreadsheet's date serial numbers: days after 1899-12-30.`,
  ];
}

export async function typedTable(
  session: Session,
  text: TextTable,
  quotesTitle: boolean,
): Promise<FileTable> {
  const { from, staged } = text;
  const cells = cellNames(text.columns.length);
  const first = await session.all<Record<string, string | null>>(
    `FROM ${from} LIMIT ${ROWS_LOOKED_AT}`,
  );
  const studies = cells.map((cell, at) =>
    studyOf(
      text.columns[at]!,
      cell,
      first.map((row) => row[cell] ?? null),
    ),
  );
  const trials = (pick: (study: Study) => Spelling[]): [Study, Spelling][] =>
    studies.flatMap((study) => pick(study).map((spelling): [Study, Spelling] => [study, spelling]));
  // The plainest spelling mostly settles a column, which spares trying the others.
  await tryOut(
    session,
    from,
    trials(({ possible }) => possible.slice(0, 1)),
  );
  const isSettled = ({ fitting, possible }: Study): boolean =>
    fitting.length > 0 &&
    (!fitting[0]!.assumes || possible.every((it) => it.assumes === fitting[0]!.assumes));
  await tryOut(
    session,
    from,
    trials((study) => (isSettled(study) ? [] : study.possible.slice(1))),
  );
  await keepVersionsAsText(session, from, studies);

  const values: string[] = [];
  const numbers: string[] = [];
  const columns = studies.map((study): Column => {
    const { column, cell } = study;
    const spelling = chosenFor(study, studies, text.expectsPoint);
    const type = spelling?.type ?? (column.holds === 'json' ? 'JSON' : 'VARCHAR');
    const present = study.missing > 0 ? `if(${matchSql(cell, MISSING)}, NULL, ${cell})` : cell;
    const value = spelling?.convert(present) ?? `${cell}::${type}`;
    values.push(`${value} AS ${quote(column.name)}`);
    if (spelling && isNumeric(spelling)) numbers.push(value);
    const notes = [...column.notes, ...(spelling ? notesOn(study, spelling) : [whyText(study)])];
    return { name: column.name, type, comment: notes.filter(Boolean).join(' ') || undefined };
  });

  const { kept, rows, notes: ofTotals } = await withoutTotal(session, from, cells, numbers);
  const notes = [...text.notes, ...ofTotals];
  if (quotesTitle && text.title)
    notes.push(`Above it: ${clip(maskText(oneLine(text.title)), TITLE_CHARS)}`);
  const select = `SELECT ${values.join()} FROM ${kept}`;
  if (!staged) return { from: `(${select})`, columns, notes, rows };
  const name = await newTableName(session);
  await session.run(`CREATE TABLE ${name} AS ${select}; DROP TABLE ${staged}`);
  return { from: name, rowNumber: 'rowid', columns, notes, rows };
}
