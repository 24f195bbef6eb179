import type { Column, Routine, Table } from '@hintgate/protocol';
import { sqlTokens, unquote } from '@hintgate/sql/tokens';
import { groupBy } from '@hintgate/text/group-by';
import { MYSQL } from '@hintgate/sql/dialects';
import { columnDefinition, createTable } from '../server/ddl';
import {
  records,
  storedName,
  type Form,
  type Relation,
  type Run,
  type Survey,
} from '../server/engine';
import { mysqlLiteral } from './statements';
import { reservedWords } from './keywords';
import { viewParts } from './view';

export function quote(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

export const pathOf = (schema: string, name: string): string => `${quote(schema)}.${quote(name)}`;

interface Owned {
  db: string;
  owner: string;
}

interface TableRow extends Owned {
  type: string;
  comment: string;
}

interface ColumnRow extends Owned {
  name: string;
  place: number;
  type: string;
  nullable: string;
  initial: string | null;
  generated: string | null;
  comment: string;
  privileges: string;
  role: string;
}

interface KeyRow extends Owned {
  name: string;
  place: number;
  /** Null for an expression. */
  part: string | null;
}

interface Parts {
  database: string;
  keywords: Set<string>;
  columns: Map<string, ColumnRow[]>;
  indexes: Map<string, (KeyRow & { repeats: number })[]>;
  references: Map<string, (KeyRow & { target_db: string; target: string; target_part: string })[]>;
  views: Map<string, (Owned & { definition: string | null })[]>;
}

function columnOf(row: ColumnRow, sqlName: string): Column {
  // A display width says nothing of the values, but tinyint(1) is how a boolean is declared.
  const type = row.type.replace(/^(?!tinyint\(1\))(\w*int)\(\d+\)/, '$1');
  const column: Column = { name: row.name, type };
  if (sqlName !== row.name) column.sql_name = sqlName;
  if (row.nullable === 'NO') column.not_null = true;
  if (row.generated) column.generated = row.generated;
  else if (row.initial && row.initial !== 'NULL') column.default = row.initial;
  if (row.comment) column.comment = row.comment;
  if (/^(?:enum|set)\(/.test(row.type)) {
    const labels = sqlTokens(row.type, MYSQL).filter(({ kind }) => kind === 'string');
    column.type = row.type.slice(0, row.type.indexOf('('));
    column.values = labels.map((label) => unquote(label).replaceAll('\\\\', '\\'));
  }
  return column;
}

function formOf(type: string): Form {
  if (/^(?:\w*char|\w*text|enum|set)\b/.test(type)) return 'text';
  if (/^(?:\w*(?:blob|binary|point|linestring|polygon)|geom\w+|vector)\b/.test(type))
    return 'binary';
  return type === 'json' ? 'other' : 'short';
}

const inOrder = <Row extends { place: number }>(rows: Row[] = []): Row[] =>
  rows.toSorted((a, b) => a.place - b.place);

function keysOf<Row extends KeyRow>(rows: Row[] | undefined): [Row, ...Row[]][] {
  const keys = [...groupBy(inOrder(rows), ({ name }) => name)];
  return keys.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, key]) => key as [Row, ...Row[]]);
}

const partsOf = (key: KeyRow[]): string[] => key.map(({ part }) => part ?? '(expression)');

function tableOf(row: TableRow, parts: Parts): Table {
  const path = pathOf(row.db, row.owner);
  const steps = (db: string, name: string): string[] =>
    db === parts.database ? [name] : [db, name];
  const spell = (name: string): string =>
    /^[a-z_]\w*$/i.test(name) && !parts.keywords.has(name.toUpperCase()) ? name : quote(name);
  const name = steps(row.db, row.owner).join('.');
  const sqlName = steps(row.db, row.owner).map(spell).join('.');
  const rows = inOrder(parts.columns.get(path));
  const indexes = keysOf(parts.indexes.get(path));
  const references = keysOf(parts.references.get(path));
  const primary = indexes.find(([first]) => first.name === 'PRIMARY');
  const table: Table = {
    name,
    ...(sqlName !== name && { sql_name: sqlName }),
    kind: row.type === 'VIEW' ? 'view' : 'table',
    ...(row.type !== 'VIEW' && row.comment && { comment: row.comment }),
    columns: rows.map((it) => columnOf(it, spell(it.name))),
    // A role with only column privileges is shown no indexes.
    primary_key: primary
      ? partsOf(primary)
      : rows.filter((it) => it.role === 'PRI').map((it) => it.name),
    foreign_keys: references.map((key) => ({
      columns: partsOf(key),
      table: steps(key[0].target_db, key[0].target).join('.'),
      references: key.map(({ target_part }) => target_part),
    })),
    indexes: indexes
      .filter((key) => key !== primary)
      .map((key) => ({
        name: key[0].name,
        columns: partsOf(key),
        ...(!key[0].repeats && { unique: true }),
      })),
  };
  const definition = parts.views.get(path)?.[0]?.definition;
  const names = (columns: string[]): string => `(${columns.map(spell).join(', ')})`;
  if (definition) table.ddl = `CREATE VIEW ${sqlName} AS ${definition}`;
  if (table.kind === 'view') return table;
  table.ddl = createTable(sqlName, [
    ...table.columns.map((it, at) => columnDefinition({ ...it, type: rows[at]!.type }, spell)),
    ...(table.primary_key.length > 0 ? [`PRIMARY KEY ${names(table.primary_key)}`] : []),
    ...references.map((key) => {
      const target = steps(key[0].target_db, key[0].target).map(spell).join('.');
      const targetParts = names(key.map(({ target_part }) => target_part));
      return `FOREIGN KEY ${names(partsOf(key))} REFERENCES ${target} ${targetParts}`;
    }),
  ]);
  return table;
}

function traceView(path: string, parts: Parts): Pick<Relation, 'reads' | 'opaque'> {
  const definition = parts.views.get(path)?.[0]?.definition;
  if (!definition) return { reads: [], opaque: 'as_owner' };
  const { tables, names, callsStoredFunction } = viewParts(definition);
  const reads = tables.map(([schema, name]) => ({ id: pathOf(schema, name), columns: names }));
  // What the role cannot see may be hidden itself, or a view of something hidden.
  const traced = !callsStoredFunction && reads.every(({ id }) => parts.columns.has(id));
  return traced ? { reads } : { reads, opaque: 'as_owner' };
}

function relationOf(row: TableRow, parts: Parts): Relation {
  const path = pathOf(row.db, row.owner);
  const columns = (parts.columns.get(path) ?? []).filter((it) => it.privileges.includes('select'));
  const readable = new Set(columns.map(({ name }) => name));
  return {
    id: path,
    schema: row.db,
    bareName: row.owner,
    path,
    table: tableOf(row, parts),
    forms: new Map(columns.map(({ name, type }) => [name, formOf(type)])),
    listed: row.type !== 'SEQUENCE',
    readable,
    reachable: readable,
    parents: [],
    volatile: row.type === 'VIEW',
    ...(row.type === 'VIEW' ? traceView(path, parts) : { reads: [] }),
  };
}

export async function surveyMysql(
  run: Run,
  database: string,
  schemas: string[] | undefined,
): Promise<Survey> {
  const wanted = schemas
    ? `IN (${schemas.map((schema) => mysqlLiteral(schema)).join(', ')})`
    : "NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys', 'METRICS_SCHEMA')";
  const read = <Row>(from: string, columns: string, also = ''): Promise<Row[]> =>
    records<Row>(
      run,
      `SELECT TABLE_SCHEMA AS db, TABLE_NAME AS owner, ${columns}
      FROM information_schema.${from} WHERE TABLE_SCHEMA ${wanted} ${also}`,
    );
  const byTable = async <Row extends Owned>(
    ...query: Parameters<typeof read>
  ): Promise<Map<string, Row[]>> =>
    groupBy(await read<Row>(...query), ({ db, owner }) => pathOf(db, owner));
  const tables = await read<TableRow>('TABLES', 'TABLE_TYPE AS type, TABLE_COMMENT AS comment');
  const stored = new Set(tables.map(({ db }) => db));
  const parts: Parts = {
    database: storedName(database, stored),
    keywords: await reservedWords(run),
    columns: await byTable(
      'COLUMNS',
      `COLUMN_NAME AS name, ORDINAL_POSITION AS place, CONVERT(COLUMN_TYPE USING utf8mb4) AS type,
      IS_NULLABLE AS nullable, CONVERT(COLUMN_DEFAULT USING utf8mb4) AS initial,
      GENERATION_EXPRESSION AS 'generated', COLUMN_COMMENT AS comment, PRIVILEGES AS privileges,
      COLUMN_KEY AS role`,
    ),
    indexes: await byTable(
      'STATISTICS',
      'INDEX_NAME AS name, SEQ_IN_INDEX AS place, COLUMN_NAME AS part, NON_UNIQUE AS repeats',
    ),
    references: await byTable(
      'KEY_COLUMN_USAGE',
      `CONSTRAINT_NAME AS name, ORDINAL_POSITION AS place, COLUMN_NAME AS part,
      REFERENCED_TABLE_SCHEMA AS target_db, REFERENCED_TABLE_NAME AS target,
      REFERENCED_COLUMN_NAME AS target_part`,
      'AND REFERENCED_TABLE_NAME IS NOT NULL',
    ),
    views: await byTable('VIEWS', 'VIEW_DEFINITION AS definition'),
  };
  const definers = await run({
    sql: `SELECT ROUTINE_SCHEMA, ROUTINE_NAME FROM information_schema.ROUTINES
      WHERE ROUTINE_TYPE = 'FUNCTION' AND SECURITY_TYPE = 'DEFINER' AND ROUTINE_SCHEMA <> 'sys'`,
  });
  const routines = await records<Routine>(
    run,
    `SELECT ROUTINE_NAME AS name, ROUTINE_DEFINITION AS body FROM information_schema.ROUTINES
      WHERE ROUTINE_TYPE = 'FUNCTION' AND ROUTINE_SCHEMA <> 'sys'`,
  );
  return {
    routines,
    relations: tables.map((row) => relationOf(row, parts)).sort((a, b) => (a.id < b.id ? -1 : 1)),
    definers: definers.rows.map(([schema, name]) => pathOf(String(schema), String(name))),
  };
}
