import type { DateSpan, Json, Origin, Rows, Table, TableProfile } from '@hintgate/protocol';
import { type CellMask, cellMasks } from '@hintgate/masking/mask-rows';
import type { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';

/** The ends of such a column are facts about two people. */
const PERSONAL =
  /birth|(?<![a-z])(?:born|dob|dod|bday|died)(?![a-z])|death|decease|naiss|geburt|nacim|nascim|生日|出生|死亡/i;
const YEAR_NAME = /year|(?<![a-z])yr(?![a-z])|年/i;
const TIME_NAME = /time|date|created|updated|_(?:at|on|ts)$|时间|日期/i;
const DAY = /^\d{4}-\d\d-\d\d(?=$|[ T]\d\d:)/;
const INDEXED_DATES = 4;

/** One way to store a date. */
interface Notation {
  /** As SQL. Programs write what is below it, such as 0 or `0000-00-00`, to mean no date. */
  least: string;
  unix?: DateSpan['unix'];
  /** The day or year of a cell, in a form that sorts. Undefined if it is not in this notation. */
  read: (cell: string) => string | undefined;
}

const unixTime = (unix: DateSpan['unix'], form: RegExp, ms: number): Notation => ({
  least: '1',
  unix,
  read: (cell) =>
    form.test(cell) ? new Date(Number(cell) * ms).toISOString().slice(0, 10) : undefined,
});

const ISO: Notation = { least: "'0001-01-01'", read: (cell) => DAY.exec(cell)?.[0] };
const YEARS: Notation = { least: '1', read: (cell) => /^[12]\d{3}$/.exec(cell)?.[0] };
const UNIX = [
  unixTime('seconds', /^(?:[3-9]|[1-4]\d)\d{8}$/, 1000),
  unixTime('milliseconds', /^(?:[3-9]|[1-4]\d)\d{11}$/, 1),
];

const textOf = (cell: Json = null): string => (typeof cell === 'object' ? '' : String(cell));

const meansNoDate = (cell: Json): boolean => /^(?:0?$|0000-)/.test(textOf(cell));

/** What decides whether a column's cells may be shown. */
interface Masking {
  mask: CellMask;
  origins: Origin[];
}

/** A column in which every date that was read is in one notation, and none is personal. */
export interface DateColumn {
  name: string;
  /** As SQL, the least value that is a date. */
  least: string;
  /** Its lowest and highest cells among the rows that were read. */
  ends: Json[];
  /** The span between a lowest and a highest cell, if both are dates that may be shown. */
  spanOf(ends: Json[]): DateSpan | undefined;
}

function dateColumnOf(
  table: Table,
  { columns, rows }: Rows,
  at: number,
  { mask, origins }: Masking,
): DateColumn | undefined {
  const { name } = columns[at]!;
  const start = rows.find((row) => !meansNoDate(row[at] ?? null))?.[at];
  const notation = [
    ISO,
    ...(YEAR_NAME.test(name) ? [YEARS] : []),
    ...(TIME_NAME.test(name) ? UNIX : []),
  ].find(({ read }) => read(textOf(start)));
  if (!notation) return undefined;
  const comment = table.columns.find((column) => column.name === name)?.comment;
  const words = [name, comment, ...origins.map((origin) => origin.name)].join(' ');
  if (PERSONAL.test(words.replace(/([a-z])([A-Z])/g, '$1 $2'))) return undefined;

  const { least, unix, read } = notation;
  const days = new Map<string, Json>();
  for (const row of rows) {
    const cell = row[at] ?? null;
    if (meansNoDate(cell)) continue;
    const day = read(textOf(cell));
    if (!day || mask.byLabel(cell, row) !== cell) return undefined;
    days.set(day, cell);
  }
  const sorted = [...days.keys()].sort();
  return {
    name,
    least,
    ends: [days.get(sorted[0]!)!, days.get(sorted.at(-1)!)!],
    spanOf(ends) {
      const [first, last] = ends.map((cell) => mask.byColumn(cell) === cell && read(textOf(cell)));
      return first && last ? { first, last, ...(unix && { unix }) } : undefined;
    },
  };
}

/** The span of a column of dates, if all the rows of its table were read. */
export function spanIn(
  table: Table,
  scanned: Rows,
  at: number,
  masking: Masking,
): DateSpan | undefined {
  const dates = scanned.truncated ? undefined : dateColumnOf(table, scanned, at, masking);
  return dates?.spanOf(dates.ends);
}

/** Where only some rows were read, the date columns whose ends an index can give. */
export function indexedDates(table: Table, scanned: Rows, schema: SchemaOrigins): DateColumn[] {
  const leading = new Set([
    table.primary_key[0],
    ...table.indexes.filter(({ where }) => !where).map(({ columns }) => columns[0]),
  ]);
  return datesAmong(leading, table, scanned, schema);
}

/** The same, among the columns whose ends are cheap to find. */
export function datesAmong(
  names: ReadonlySet<string | undefined>,
  table: Table,
  scanned: Rows,
  schema: SchemaOrigins,
): DateColumn[] {
  if (!scanned.truncated) return [];
  const origins = schema.ofColumns(table.name, scanned.columns);
  const masks = cellMasks(scanned, origins);
  return scanned.columns
    .flatMap(({ name }, at) => {
      const masking = { mask: masks[at]!, origins: origins[at]! };
      return (names.has(name) && dateColumnOf(table, scanned, at, masking)) || [];
    })
    .slice(0, INDEXED_DATES);
}

/** The profile with the span of one more column, whose lowest and highest cells are `ends`. */
export function withSpan(profile: TableProfile, dates: DateColumn, ends: Json[]): TableProfile {
  const span = dates.spanOf(ends);
  const columns = profile.columns.map((column) =>
    span && column.column === dates.name ? { ...column, span } : column,
  );
  return { ...profile, columns };
}
