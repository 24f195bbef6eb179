// A DuckDB file. It is attached only for the length of one read, since that locks out its owner.
import { parse } from 'node:path';
import type { Column, Routine, Table } from '@hintgate/protocol';
import { HintgateError, messageOf } from '@hintgate/protocol/errors';
import { DATABASE_LOCKED } from '../../embedded/engine';
import { literal, quote } from '../dialect';
import { unreadable, type DataFile } from '../files';
import { causeOf } from './data-files';
import type { Relation } from './relation';
import type { Session } from './session';

interface OfTable {
  schema_name: string;
  table_name: string;
}

interface TableRow extends OfTable {
  kind: 'table' | 'view';
  comment: string | null;
  sql: string;
  size: bigint | null;
}

interface ColumnRow extends OfTable {
  column_name: string;
  data_type: string;
  is_nullable: boolean;
  column_default: string | null;
  generation_expression: string | null;
  comment: string | null;
}

interface ConstraintRow extends OfTable {
  constraint_type: string;
  constraint_name: string;
  constraint_column_names: string[];
  referenced_table: string;
  referenced_column_names: string[];
}

const nameOf = (schema: string, name: string): string =>
  schema === 'main' ? name : `${schema}.${name}`;

const columnOf = (row: ColumnRow): Column => ({
  name: row.column_name,
  type: row.data_type,
  not_null: !row.is_nullable || undefined,
  default: row.generation_expression ? undefined : (row.column_default ?? undefined),
  generated: row.generation_expression ?? undefined,
  comment: row.comment ?? undefined,
});

function keysOf(rows: ConstraintRow[]): Pick<Table, 'primary_key' | 'foreign_keys' | 'indexes'> {
  const ofType = (type: string): ConstraintRow[] =>
    rows.filter((it) => it.constraint_type === type);
  return {
    primary_key: ofType('PRIMARY KEY')[0]?.constraint_column_names ?? [],
    foreign_keys: ofType('FOREIGN KEY').map((key) => ({
      columns: key.constraint_column_names,
      table: nameOf(key.schema_name, key.referenced_table),
      references: key.referenced_column_names,
    })),
    indexes: ofType('UNIQUE').map((key) => ({
      name: key.constraint_name,
      columns: key.constraint_column_names,
      unique: true,
    })),
  };
}

export class StoredFile {
  /** The name that it is attached under. Its views may use the one that its owner sees. */
  catalog: string;
  #isAttached = false;

  constructor(
    private readonly session: Session,
    private readonly file: DataFile,
  ) {
    this.catalog = parse(file.name).name.replace(/^(?:memory|system|temp|main)$/i, '$&_db');
  }

  async attach(): Promise<void> {
    if (this.#isAttached) return;
    const { path, name } = this.file;
    try {
      await this.session.run(
        `ATTACH ${literal(path)} AS ${quote(this.catalog)} (TYPE duckdb, READ_ONLY)`,
      );
      this.#isAttached = true;
    } catch (error) {
      if (!messageOf(error).includes('Could not set lock'))
        throw unreadable(name, `cannot be read as a DuckDB database: ${causeOf(error, this.file)}`);
      const message = `The file ${name} is open for writing in another program, and DuckDB then lets nobody read it. Try again when that program has closed it.`;
      throw new HintgateError('unavailable', DATABASE_LOCKED, message);
    }
  }

  async detach(): Promise<void> {
    if (this.#isAttached) await this.session.run(`DETACH ${quote(this.catalog)}`);
    this.#isAttached = false;
  }

  async macros(): Promise<Routine[]> {
    const rows = await this.#list<{ function_name: string; macro_definition: string | null }>(
      'duckdb_functions()',
    );
    return rows.map((row) => ({
      name: row.function_name.toLowerCase(),
      body: row.macro_definition,
    }));
  }

  async relations(): Promise<Relation[]> {
    await this.attach();
    const schemas = await this.#list<OfTable>('duckdb_schemas()');
    // DuckDB cannot tell a schema from a database of the same name.
    while (schemas.some((it) => it.schema_name.toLowerCase() === this.catalog.toLowerCase())) {
      await this.detach();
      this.catalog += '_db';
      await this.attach();
    }
    const tables = await this.#list<TableRow>(`(
      SELECT database_name, schema_name, table_name, 'table' AS kind, comment, sql, estimated_size AS size
      FROM duckdb_tables() UNION ALL
      SELECT database_name, schema_name, view_name, 'view', comment, sql, NULL
      FROM duckdb_views() WHERE NOT internal ORDER BY 2, 3)`);
    const columns = await this.#byTable<ColumnRow>('(FROM duckdb_columns() ORDER BY column_index)');
    const constraints = await this.#byTable<ConstraintRow>('duckdb_constraints()');
    return tables.map(({ schema_name, table_name, kind, comment, sql, size }) => {
      const name = nameOf(schema_name, table_name);
      return {
        table: {
          name,
          kind,
          comment: comment ?? undefined,
          columns: (columns.get(name) ?? []).map(columnOf),
          ...keysOf(constraints.get(name) ?? []),
          ddl: sql,
        },
        path: [schema_name, table_name],
        from: [this.catalog, schema_name, table_name].map(quote).join('.'),
        rowNumber: kind === 'table' ? 'rowid' : undefined,
        rows: size === null ? null : Number(size),
      };
    });
  }

  #list<Row>(from: string): Promise<Row[]> {
    return this.session.all<Row>(`FROM ${from} WHERE database_name = $1`, [this.catalog]);
  }

  async #byTable<Row extends OfTable>(from: string): Promise<Map<string, Row[]>> {
    const groups = new Map<string, Row[]>();
    for (const row of await this.#list<Row>(from)) {
      const name = nameOf(row.schema_name, row.table_name);
      groups.set(name, [...(groups.get(name) ?? []), row]);
    }
    return groups;
  }
}
