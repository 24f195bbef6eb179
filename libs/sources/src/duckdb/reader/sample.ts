import type { Column, Rows, Table, TableProfile } from '@hintgate/protocol';
import { datesAmong, withSpan } from '../../database/date-spans';
import { PROFILE_ROWS, profileOf, UNREAD, VALUE_CHARS } from '../../database/profile';
import { SAMPLE_FETCH_CHARS, sampleOf } from '../../database/samples';
import { unknownTable } from '../../database/unknown-names';
import type { Reads } from '../../embedded/engine';
import { DUCKDB, quote } from '../dialect';
import type { Loaded } from './database';
import type { Relation } from './relation';
import { rowsOf } from './results';

const SAMPLE_CANDIDATES = 24;
/** Each place costs the decoding of one block of every column. */
const PLACES = 8;

function shownTable({ schema }: Loaded, name: string): Table {
  const { tables } = schema.catalogue;
  const table = tables.find((it) => it.name === name);
  if (!table) throw unknownTable(name, tables, DUCKDB);
  return table;
}

const headings = ({ columns }: Table): Rows['columns'] =>
  columns.map(({ name, type }) => ({ name, type }));

/** Over `limit` rows if it has them, in runs that start at even steps through the table. */
function spreadSql(
  { table, from, rowNumber, rows }: Relation,
  cells: string,
  limit: number,
): string {
  const select = `SELECT ${cells} FROM ${from}`;
  const isShadowed = table.columns.some(({ name }) => name.toLowerCase() === rowNumber);
  if (!rowNumber || isShadowed || !rows || rows < limit * 2) return `${select} LIMIT ${limit + 1}`;
  const runs = Array.from({ length: PLACES }, (_, place) => {
    const start = Math.floor((rows * place) / PLACES);
    const end = start + Math.floor(rows / PLACES);
    const length = Math.ceil(limit / PLACES) + (place === PLACES - 1 ? 1 : 0);
    return `(${select} WHERE ${rowNumber} >= ${start} AND ${rowNumber} < ${end} LIMIT ${length})`;
  });
  return runs.join(' UNION ALL ');
}

/** A table that cannot be read, such as a view of another file, costs only its own sample. */
async function scan(loaded: Loaded, table: Table, limit: number, chars: number): Promise<Rows> {
  const relation = loaded.schema.relations.get(table.name)!;
  const cellOf = ({ name, type }: Column): string =>
    type === 'VARCHAR' ? `left(${quote(name)}, ${chars + 1})` : quote(name);
  const columns = headings(table);
  try {
    const sql = spreadSql(relation, table.columns.map(cellOf).join(), limit);
    const rows = await rowsOf(await loaded.session.connection.stream(sql), limit);
    return { ...rows, columns, truncated: rows.truncated || (relation.rows ?? 0) > limit };
  } catch {
    // DuckDB's message may quote a stored value.
    const notes = [relation.fault ?? 'Cannot be read. Query it to see why.'];
    return { columns, rows: [], truncated: true, notes };
  }
}

export async function sampleView(loaded: Loaded, name: string): Promise<Rows> {
  const table = shownTable(loaded, name);
  const candidates = await scan(loaded, table, SAMPLE_CANDIDATES, SAMPLE_FETCH_CHARS);
  if (candidates.rows.length === 0) return candidates;
  return sampleOf(table, candidates, loaded.schema.origins);
}

export async function sampleTable(
  loaded: Loaded,
  name: string,
): Promise<Reads['sample']['output']> {
  const table = shownTable(loaded, name);
  return table.kind === 'view' ? { view: headings(table) } : sampleView(loaded, name);
}

export async function profileTable(loaded: Loaded, name: string): Promise<TableProfile> {
  const table = shownTable(loaded, name);
  // A view's values are those of its tables.
  if (table.kind === 'view') return UNREAD;
  const scanned = await scan(loaded, table, PROFILE_ROWS, VALUE_CHARS);
  const { origins, relations } = loaded.schema;
  let profile = profileOf(table, scanned, origins, ({ type }) => /^(?:VARCHAR$|ENUM)/.test(type));
  const { from, rowNumber, rows: rowEstimate } = relations.get(name)!;
  // Tables that can be entered at any row are stored by column, with the ends of each block.
  const dated = table.columns.filter(({ type }) => rowNumber && /^(?:DATE|TIMESTAMP)/.test(type));
  for (const dates of datesAmong(new Set(dated.map((it) => it.name)), table, scanned, origins)) {
    const sql = `SELECT min(${quote(dates.name)}), max(${quote(dates.name)}) FROM ${from}`;
    const ends = await rowsOf(await loaded.session.connection.stream(sql), 1);
    profile = withSpan(profile, dates, ends.rows[0]!);
  }
  return profile.complete || !rowEstimate ? profile : { ...profile, rowEstimate };
}
