import type { Json } from './json';

export interface Column {
  name: string;
  /** The name as SQL must spell it, where that differs: `"Unit Price"`. */
  sql_name?: string;
  /** As declared; empty where SQLite has none. */
  type: string;
  /** Where `type` is a domain, the type that it is built on. */
  base_type?: string;
  not_null?: boolean;
  default?: string;
  /** The expression of a generated column. */
  generated?: string;
  comment?: string;
  /** The labels of an enum. */
  values?: string[];
  /** From the team's knowledge, as is the next. A source gives neither. */
  synonyms?: string[];
  value_meanings?: { value: string; meaning?: string }[];
}

export interface ForeignKey {
  columns: string[];
  table: string;
  references: string[];
}

export interface Index {
  name: string;
  /** Column names, or the text of an expression. */
  columns: string[];
  unique?: boolean;
  where?: string;
}

export interface Table {
  /** Unique within its source, and unquoted: `schema.table` outside the default schema. */
  name: string;
  /** The name as SQL must spell it, where that differs: `"Order Details"`. */
  sql_name?: string;
  kind: 'table' | 'view' | 'materialized_view' | 'virtual' | 'foreign' | 'partitioned';
  comment?: string;
  columns: Column[];
  primary_key: string[];
  foreign_keys: ForeignKey[];
  indexes: Index[];
  /** The CREATE statement. Absent where it would name something hidden. */
  ddl?: string;
  /** Its rows can change with no write, as where a view reads a clock. They are never cached. */
  volatile?: boolean;
  /** Policies choose which of its rows the source's role sees, so seeing none says nothing of its size. */
  row_security?: true;
  /** It stands for a file that could not be read, and its comment says why. */
  unreadable?: boolean;
  /** From the team's knowledge, as is the next. A source gives neither. */
  synonyms?: string[];
  /** `replacements` are the tables that the note names. */
  deprecated?: { note: string; replacements: string[] };
}

/** A stored function. Its body is absent where the role may not read it. */
export interface Routine {
  name: string;
  body?: string | null;
}

export interface Catalogue {
  /** The `schema` version that was current when it was read. */
  version: string;
  /** All of this may be shown: hidden tables and columns are already gone. */
  tables: Table[];
  /** Never shown. Each hidden `[table]` and `[table, column]` in lower case, to keep out of history. */
  hidden?: string[][];
  /** Never shown. The columns of wholly hidden tables in lower case, to keep from embedding endpoints. */
  columnsOfHidden?: string[];
  /** Never shown. Outlines of the tables that are left out but not hidden, for masking to follow. */
  unlisted?: Table[];
  /** Never shown. For masking to follow too. */
  routines?: Routine[];
}

/** A stored column, or a key in its JSON, that a value comes from. Masking goes by it. */
export interface Origin {
  name: string;
  /** The value is put together from this and other columns. */
  isMixed?: boolean;
  /** The source's `unmask` names the column. */
  isUnmasked?: boolean;
  /** The column's table has a column of tokens, of which it may hold copies. */
  isBesideToken?: boolean;
}

export interface Rows {
  /** Names are unique: a repeated one has a suffix. */
  columns: { name: string; type: string }[];
  rows: Json[][];
  /** Rows were left unfetched. */
  truncated: boolean;
  /** Any other cut, such as shortened cells, as sentences for the reply. */
  notes?: string[];
  /** Never shown. The origins of each column, given for a `configured` statement. */
  origins?: Origin[][];
  /** Given for a sample: the columns whose names have them masked, and those where only `some` value is. */
  maskedColumns?: { column: string; values: 'all' | 'some' }[];
}

/** Distinct short text values of one column, commonest first. Sensitive columns are left out. */
export interface ColumnValues {
  column: string;
  values: string[];
  /** The whole table was read, and these are all of the column's values. */
  complete: boolean;
}

/** Never shown. Enough of a column's values to tell whether they are among another column's. */
export interface KeySketch {
  /** How many cells hold a key: not null, and not 0, -1 or '', which stand for none. */
  cells: number;
  /** How many different keys those are. */
  keys: number;
  /** The lowest of the keys' hashes, ascending. Every column keeps the same keys, if it has them. */
  hashes: number[];
  /** The least and the greatest key, where all are whole numbers. */
  range?: [number, number];
}

/** A whole number or a short text that stands for something. */
export type Code = number | string;

/** The first and the last day, or year, in a column of a whole table. */
export interface DateSpan {
  first: string;
  last: string;
  /** The column counts these from 1970, and the days are in UTC. */
  unix?: 'seconds' | 'milliseconds';
}

/** The columns of a small table that say what its codes mean, with all of its rows. */
export interface Lookup {
  /** The words for each row. */
  labels: (string | null)[];
  /** By column, the cells that other tables may refer to. */
  codes: [column: string, cells: (Code | null)[]][];
  /** By column, the cells that may say which of several lists a row belongs to. */
  lists: [column: string, cells: (Code | null)[]][];
}

/** What one column holds in the rows that were read. It gives away no value that is masked. */
export interface ColumnProfile {
  column: string;
  /** How many cells are not null. */
  filled: number;
  distinct: number;
  /** `prose` is anything too long to be a value to look up, binary data included. */
  holds: 'nothing' | 'integers' | 'numbers' | 'dates' | 'text' | 'prose';
  /** For a column that may be a key, unless any of it is masked. */
  sketch?: KeySketch;
  /** Its distinct values in order, where they are few and each could be a code. */
  codes?: Code[];
  /** Its cells are whole numbers, and some of them several with commas between. */
  listsIds?: true;
  /** Some cell is the empty text, which is not among the values that are indexed. */
  hasEmptyText?: true;
  span?: DateSpan;
}

/** What a bounded read of a table says of its contents. */
export interface TableProfile {
  rowsRead: number;
  /** Those were all of its rows. */
  complete: boolean;
  /** About how many rows it has, where not all were read and that is known. */
  rowEstimate?: number;
  columns: ColumnProfile[];
  values: ColumnValues[];
  lookup?: Lookup;
}
