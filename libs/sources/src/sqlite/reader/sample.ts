import type { Column, Json, Rows, Table, TableProfile } from '@hintgate/protocol';
import { messageOf } from '@hintgate/protocol/errors';
import { SQLITE } from '@hintgate/sql/dialects';
import type Sqlite from 'better-sqlite3';
import { indexedDates, withSpan, type DateColumn } from '../../database/date-spans';
import { PROFILE_ROWS, profileOf, UNREAD, VALUE_CHARS } from '../../database/profile';
import { exactCell, RowCollector } from '../../database/rows';
import { sampleOf } from '../../database/samples';
import { unknownTable } from '../../database/unknown-names';
import type { Reads } from '../../embedded/engine';
import { codeOf } from '../faults';
import { spread, storageKey, unindexed } from './key';
import { fold, quote } from './names';
import type { Schema } from './schema';
import { pragma } from './tables';

const SAMPLE_PLACES = 12;
const SAMPLE_CANDIDATES = 24;
const PROFILE_PLACES = 20;
const HUGE_CELL_BYTES = 1_000_000;

function shownTable(schema: Schema, name: string): Table {
  const table = schema.shown.get(name);
  if (!table) throw unknownTable(name, [...schema.shown.values()], SQLITE);
  return table;
}

const headings = (columns: Column[]): Rows['columns'] =>
  columns.map(({ name, type }) => ({ name, type }));

// SQLite knows a cell's type and size without reading it.
function sampleCell({ name }: Column): string {
  const cell = quote(name);
  const size = `'<' || upper(typeof(${cell})) || ' ' || octet_length(${cell}) || ' bytes>'`;
  return `iif(octet_length(${cell}) > ${HUGE_CELL_BYTES}, ${size}, ${cell})`;
}

/** An empty BLOB stands for a cell that is too long to be worth reading. */
function profileCell({ name }: Column): string {
  return `iif(octet_length(${quote(name)}) > ${VALUE_CHARS * 4}, x'', ${quote(name)})`;
}

/** Up to `limit` rows, in runs that start at `places` even steps through the table. */
function* spreadRows(
  db: Sqlite.Database,
  schema: Schema,
  table: Table,
  cells: string[],
  { limit, places }: { limit: number; places: number },
): Generator<unknown[]> {
  const from = `FROM ${unindexed(db, table.name)}`;
  const select = (rest: string): Sqlite.Statement<unknown[], unknown[]> =>
    db.prepare<unknown[], unknown[]>(`SELECT ${cells.join()} ${from} ${rest}`).raw().safeIntegers();

  const key = hasMoreThan(db, table, limit) ? storageKey(db, schema, table) : undefined;
  if (!key) {
    yield* select(`LIMIT ${limit + 1}`).iterate();
    return;
  }
  const order = `ORDER BY ${key.sql} LIMIT ?`;
  const between = select(`WHERE ${key.sql} >= ? AND ${key.sql} < ? ${order}`);
  const onward = select(`WHERE ${key.sql} >= ? ${order}`);
  const starts = spread(key, places).reverse();
  // From the end backwards, so that where keys are sparse the first run makes up the number.
  const runs: unknown[][][] = [];
  let left = limit + 1;
  starts.forEach((start, index) => {
    const share = Math.ceil(left / (starts.length - index));
    const run =
      index === 0 ? onward.all(start, share) : between.all(start, starts[index - 1], share);
    left -= run.length;
    runs.unshift(run);
  });
  yield* runs.flat();
}

function collect(rows: Iterable<unknown[]>, limit: number, columns: Column[]): Rows {
  const collector = new RowCollector(limit);
  for (const row of rows) if (!collector.add(row)) break;
  return collector.result(headings(columns));
}

export function sampleTable(
  db: Sqlite.Database,
  schema: Schema,
  name: string,
): Reads['sample']['output'] {
  const table = shownTable(schema, name);
  if (table.kind !== 'table') return { view: headings(table.columns) };
  const scan = { limit: SAMPLE_CANDIDATES, places: SAMPLE_PLACES };
  return orNoRows(table, () => {
    const rows = spreadRows(db, schema, table, table.columns.map(sampleCell), scan);
    return sampleOf(table, collect(rows, scan.limit, table.columns), schema.origins);
  });
}

/** Also for a virtual table. Neither has a key to seek in, so these are among its first rows. */
export function sampleView(
  prepare: (sql: string) => Sqlite.Statement,
  schema: Schema,
  name: string,
): Rows {
  const view = shownTable(schema, name);
  return orNoRows(view, () => {
    const cells = view.columns.map((column) => quote(column.name)).join() || 'NULL';
    const statement = prepare(
      `SELECT ${cells} FROM main.${quote(name)} LIMIT ${SAMPLE_CANDIDATES}`,
    );
    const rows = statement.raw().safeIntegers().iterate() as Iterable<unknown[]>;
    return sampleOf(view, collect(rows, Infinity, view.columns), schema.origins);
  });
}

/** A broken view, or a column that needs its program's own function, costs only its own sample. */
function orNoRows(table: Table, read: () => Rows): Rows {
  try {
    return read();
  } catch (error) {
    if (!codeOf(error).startsWith('SQLITE_ERROR')) throw error;
    // Any other message may quote a stored value.
    const isOfSchema = /^(?:no such (?:table|function|module|collation)|unknown function)/.test(
      messageOf(error),
    );
    const notes = [
      isOfSchema ? `Cannot be read: ${messageOf(error)}` : 'Cannot be read. Query it to see why.',
    ];
    return { columns: headings(table.columns), rows: [], truncated: true, notes };
  }
}

const isText = ({ type }: Pick<Column, 'type'>): boolean =>
  !/^(?:\w*int|real|floa|doub|num|dec|bool|date|time|blob)/i.test(type);

export function profileTable(db: Sqlite.Database, schema: Schema, name: string): TableProfile {
  const table = shownTable(schema, name);
  // A view's values are those of its tables.
  if (table.kind !== 'table') return UNREAD;
  const scan = { limit: PROFILE_ROWS, places: PROFILE_PLACES };
  const scanned = orNoRows(table, () => {
    const cells = table.columns.map(profileCell);
    const rows = collect(spreadRows(db, schema, table, cells, scan), scan.limit, table.columns);
    return { ...rows, truncated: rows.truncated || hasMoreThan(db, table, scan.limit) };
  });
  let profile = profileOf(table, scanned, schema.origins, isText);
  for (const dates of indexedDates(table, scanned, schema.origins))
    profile = withSpan(profile, dates, endsOf(db, table, dates));
  return profile;
}

/** The lowest and the highest date in a column. Its index is named, so that nothing is scanned. */
function endsOf(db: Sqlite.Database, table: Table, { name, least }: DateColumn): Json[] {
  for (const index of pragma(db, 'index_list', table.name)) {
    const [first] = pragma(db, 'index_xinfo', index.name);
    if (index.partial || first?.name !== name) continue;
    if (!['binary', 'nocase', 'rtrim'].includes(fold(first.coll))) continue;
    const key = `${quote(name)} COLLATE ${quote(first.coll)}`;
    const from = `main.${quote(table.name)} INDEXED BY ${quote(index.name)}`;
    return ['ASC', 'DESC'].map((direction) => {
      const rest = `WHERE ${key} >= ${least} ORDER BY ${key} ${direction} LIMIT 1`;
      return exactCell(
        db
          .prepare(`SELECT ${quote(name)} FROM ${from} ${rest}`)
          .pluck()
          .get(),
      );
    });
  }
  return [];
}

function hasMoreThan(db: Sqlite.Database, { name }: Table, rows: number): boolean {
  return db.prepare(`SELECT 1 FROM main.${quote(name)} LIMIT 1 OFFSET ${rows}`).get() !== undefined;
}
