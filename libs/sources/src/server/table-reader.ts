import type { Column, Json, Rows, Table, TableProfile } from '@hintgate/protocol';
import { OWN_ALIAS } from '@hintgate/sql/own-alias';
import type { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';
import { digest } from '@hintgate/text/digest';
import { indexedDates, withSpan, type DateColumn } from '../database/date-spans';
import { BLOB_PREFIX_BYTES, describeBlob, exactCell } from '../database/rows';
import { PROFILE_ROWS, profileOf, UNREAD, VALUE_CHARS } from '../database/profile';
import { SAMPLE_FETCH_CHARS, sampleOf } from '../database/samples';
import { candidatesOf } from './candidates';
import type { Engine, Form, Relation, Run } from './engine';
import type { ShownTable } from './layout';
import type { Value } from './session';

/** A view may compute for minutes before its first row, and a table may be locked. */
const SAMPLE_LIMIT_MS = 2000;
const COUNT_LIMIT_MS = 500;
/** Statistics are furthest off for small tables, and those are cheap to count. */
const COUNTED_ROWS = 5000;
const COUNTED_TABLES = 50;
/** In a profile, it stands for a cell that is not null and was not fetched. */
const UNREAD_CELL = describeBlob(new Uint8Array());

const storesRows = ({ table }: Relation): boolean => !['view', 'foreign'].includes(table.kind);

function blobOf(start: string): string {
  const [length, hex = ''] = start.split(':');
  return describeBlob(Buffer.from(hex, 'hex'), Number(length));
}

/** Most commits leave a sample as it was, and then it is neither masked nor rendered again. */
const lastSamples = new WeakMap<
  ShownTable,
  { points: number[]; rowsDigest: string; sample: Rows }
>();

/** Reads tables on the gateway's own account, at a cost that does not grow with them. */
export class TableReader {
  constructor(
    readonly engine: Engine,
    readonly run: Run,
  ) {}

  async sample(shown: ShownTable, origins: SchemaOrigins): Promise<Rows> {
    const { table, relation, withheld } = shown;
    const columns = table.columns.map(({ name, type }) => ({ name, type }));
    const none = (note: string): Rows => ({ columns, rows: [], truncated: false, notes: [note] });
    if (withheld) return none('Not sampled, because it may read hidden data.');
    try {
      const cells = this.#cellsFrom(relation, table.columns, SAMPLE_FETCH_CHARS + 1);
      const key = table.primary_key.map((name) => `${OWN_ALIAS}.${this.engine.quote(name)}`);
      const last = lastSamples.get(shown);
      const { rows: fetched, points } = await candidatesOf(
        table,
        key,
        last?.points ?? [],
        async (clauses) => {
          const parts = clauses.map((clause, part) => `(SELECT ${part}, ${cells} ${clause})`);
          return (await this.run({ sql: parts.join(' UNION ALL '), limitMs: SAMPLE_LIMIT_MS }))
            .rows;
        },
      );
      const rowsDigest = digest(fetched);
      if (last?.rowsDigest === rowsDigest) return last.sample;
      const forms = columns.map(({ name }) => relation.forms.get(name));
      const cell = (value: Value, index: number): Json =>
        forms[index] === 'binary' && value !== null ? blobOf(String(value)) : exactCell(value);
      const rows = fetched.map((row) => row.map(cell));
      const sample = sampleOf(table, { columns, rows, truncated: false }, origins);
      lastSamples.set(shown, { points, rowsDigest, sample });
      return sample;
    } catch (error) {
      const { kind } = this.engine.fault(error as Error);
      if (table.kind === 'table' || table.kind === 'partitioned') throw error;
      if (kind === 'timeout')
        return none(`Not sampled, because it took over ${SAMPLE_LIMIT_MS} ms.`);
      // The server's message may quote a stored value, unmasked.
      if (kind === 'connection' || kind === 'login') throw error;
      return none('Not sampled, because reading it fails. Query it to see why.');
    }
  }

  async profile(
    { table, relation, withheld }: ShownTable,
    origins: SchemaOrigins,
  ): Promise<TableProfile> {
    const { columns } = table;
    if (columns.length === 0 || withheld || !storesRows(relation)) return UNREAD;
    const formOf = ({ name }: { name: string }): Form | undefined => relation.forms.get(name);
    // A document or a binary value may be large, so only its presence is read.
    const isRead = columns.map(
      (it) =>
        formOf(it) === 'text' || formOf(it) === 'short' || (it.base_type ?? it.type) === 'uuid',
    );
    const cells = columns.map(({ name }, at) =>
      isRead[at]
        ? this.#cell(relation, name, VALUE_CHARS + 1)
        : `CASE WHEN ${OWN_ALIAS}.${this.engine.quote(name)} IS NULL THEN NULL ELSE 1 END`,
    );
    const select = `SELECT ${cells.join(', ')} FROM ${relation.path} AS ${OWN_ALIAS}`;
    const fetched = await this.run({
      sql: `${select} LIMIT ${PROFILE_ROWS + 1}`,
      maxRows: PROFILE_ROWS,
    }).catch((error: Error) => {
      // A materialised view cannot be read until it has been filled.
      if (this.engine.fault(error).kind !== 'bad_sql') throw error;
    });
    if (!fetched) return UNREAD;
    const truncated = fetched.stoppedAt !== undefined;
    const read = truncated ? await this.#withLastRows(table, select, fetched.rows) : fetched.rows;
    const rows = read.map((row) =>
      row.map((value, at) => (isRead[at] || value === null ? exactCell(value) : UNREAD_CELL)),
    );
    const scanned = { columns, rows, truncated };
    let profile = profileOf(table, scanned, origins, (column) => formOf(column) === 'text');
    for (const dates of indexedDates(table, scanned, origins))
      profile = withSpan(profile, dates, await this.#endsOf(relation, dates));
    return profile;
  }

  async estimates(relations: (Relation | undefined)[]): Promise<(number | null)[]> {
    const stored = relations.filter((it): it is Relation => it !== undefined && storesRows(it));
    const statistics = stored.length > 0 ? await this.engine.statistics(this.run, stored) : [];
    // No rows on record may also mean that nothing has been recorded yet.
    const estimates = new Map(stored.map((it, index) => [it, statistics[index] || null]));
    const small = stored
      .filter((it) => (estimates.get(it) ?? 0) < COUNTED_ROWS)
      .slice(0, COUNTED_TABLES);
    (await this.#count(small)).forEach((count, index) => {
      estimates.set(small[index]!, Number(count) <= COUNTED_ROWS ? Number(count) : null);
    });
    return relations.map((relation) => (relation && estimates.get(relation)) ?? null);
  }

  /**
   * The first rows of a large table are its oldest, and lack the codes and values in use today. So
   * half of them give way to the last by primary key, unless those are too slow to fetch.
   */
  async #withLastRows(table: Table, select: string, first: Value[][]): Promise<Value[][]> {
    if (table.primary_key.length === 0) return first;
    const half = Math.floor(first.length / 2);
    const order = table.primary_key.map((name) => `${OWN_ALIAS}.${this.engine.quote(name)} DESC`);
    const sql = `${select} ORDER BY ${order.join(', ')} LIMIT ${half}`;
    const last = await this.run({ sql, maxRows: half, limitMs: SAMPLE_LIMIT_MS }).catch(() => {});
    if (!last) return first;
    // Rows need not be stored in the order of their keys, so the two halves may overlap.
    const rows = [...first.slice(0, half), ...last.rows];
    return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
  }

  /** Empty if a table is locked or cannot be read, since statistics will do then. */
  async #count(relations: Relation[]): Promise<Value[]> {
    if (relations.length === 0) return [];
    const counts = relations.map(
      ({ path }) =>
        `(SELECT count(*) FROM (SELECT 1 FROM ${path} LIMIT ${COUNTED_ROWS + 1}) AS ${OWN_ALIAS})`,
    );
    const counting = this.run({ sql: `SELECT ${counts.join(', ')}`, limitMs: COUNT_LIMIT_MS });
    return counting.then(
      ({ rows }) => rows[0]!,
      () => [],
    );
  }

  /** The lowest and the highest date in a column. Nothing if its index gives them too slowly. */
  async #endsOf({ path }: Relation, { name, least }: DateColumn): Promise<Json[]> {
    const column = `${OWN_ALIAS}.${this.engine.quote(name)}`;
    const ends = ['ASC', 'DESC'].map(
      (direction) =>
        `(SELECT ${column} FROM ${path} AS ${OWN_ALIAS} WHERE ${column} >= ${least} ORDER BY ${column} ${direction} LIMIT 1)`,
    );
    return this.run({ sql: `SELECT ${ends.join(', ')}`, limitMs: COUNT_LIMIT_MS }).then(
      ({ rows }) => rows[0]!.map(exactCell),
      () => [],
    );
  }

  #cell(relation: Relation, name: string, length: number): string {
    const form = relation.forms.get(name);
    const column = `${OWN_ALIAS}.${this.engine.quote(name)}`;
    if (form === 'binary') return this.engine.binaryStart(column, BLOB_PREFIX_BYTES);
    return form === 'short' ? column : this.engine.textStart(column, length);
  }

  #cellsFrom(relation: Relation, columns: Column[], length: number): string {
    const cells = columns.map(({ name }) => this.#cell(relation, name, length));
    return `${cells.join(', ')} FROM ${relation.path} AS ${OWN_ALIAS}`;
  }
}
