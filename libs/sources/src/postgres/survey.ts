import type { Column, Table } from '@hintgate/protocol';
import { groupBy } from '@hintgate/text/group-by';
import { columnDefinition, createTable } from '../server/ddl';
import { records, type Relation, type Run, type Survey } from '../server/engine';
import * as catalogue from './catalogue-sql';
import type { ColumnRow, ConstraintRow, IndexRow, RelationRow, ViewRow } from './catalogue-sql';

const KINDS = {
  r: 'table',
  p: 'partitioned',
  v: 'view',
  m: 'materialized_view',
  f: 'foreign',
} as const;

export function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** The server's own shorter names for its wordiest types, which cost an agent fewer tokens. */
export function shortType(type: string): string {
  return type
    .replace(/^character varying/, 'varchar')
    .replace(/^(time\w*)(\(\d\))? with time zone/, '$1tz$2')
    .replace(' without time zone', '');
}

const list = <Item>(json: string | null): Item[] => (json ? (JSON.parse(json) as Item[]) : []);

function nameOf({ on_path, schema, name }: RelationRow): string {
  return on_path ? name : `${schema}.${name}`;
}

function columnOf(row: ColumnRow): Column {
  const column: Column = { name: row.name, type: shortType(row.type) };
  if (row.sql_name !== row.name) column.sql_name = row.sql_name;
  if (row.base_type) column.base_type = shortType(row.base_type);
  if (row.not_null) column.not_null = true;
  if (row.expression) column[row.generated ? 'generated' : 'default'] = row.expression;
  if (row.comment) column.comment = row.comment;
  if (row.labels) column.values = list(row.labels);
  return column;
}

interface Parts {
  relations: Map<number, RelationRow>;
  columns: Map<number, ColumnRow[]>;
  constraints: Map<number, ConstraintRow[]>;
  indexes: Map<number, IndexRow[]>;
  views: Map<number, ViewRow>;
}

/** Column numbers become names, and the text of an expression stays as it is. */
function columnNames(parts: Parts, id: number, numbers: (number | string)[]): string[] {
  const columns = parts.columns.get(id) ?? [];
  return numbers.map((it) => columns.find(({ number }) => number === it)?.name ?? String(it));
}

function ddlOf(row: RelationRow, columns: Column[], parts: Parts): string {
  const view = parts.views.get(row.id);
  if (view) {
    const kind = row.kind === 'm' ? 'MATERIALIZED VIEW' : 'VIEW';
    return `CREATE ${kind} ${row.sql_name} AS ${view.definition?.trim().replace(/\s*\n\s*/g, ' ')}`;
  }
  const statement = createTable(row.sql_name, [
    ...columns.map((column) => columnDefinition(column, quote)),
    ...(parts.constraints.get(row.id) ?? []).map(({ definition }) => definition),
  ]);
  return row.partition_key ? `${statement} PARTITION BY ${row.partition_key}` : statement;
}

function tableOf(row: RelationRow, parts: Parts): Table {
  const name = nameOf(row);
  const columns = (parts.columns.get(row.id) ?? []).map(columnOf);
  const constraints = parts.constraints.get(row.id) ?? [];
  const own = (numbers: string | null): string[] => columnNames(parts, row.id, list(numbers));
  return {
    name,
    ...(row.sql_name !== name && { sql_name: row.sql_name }),
    kind: KINDS[row.kind],
    ...(row.comment && { comment: row.comment }),
    ...(row.row_security && { row_security: true }),
    columns,
    primary_key: own(constraints.find(({ kind }) => kind === 'p')?.columns ?? null),
    foreign_keys: constraints.flatMap((key) => {
      const target = parts.relations.get(key.target);
      if (!target) return [];
      const references = columnNames(parts, key.target, list(key.target_columns));
      return { columns: own(key.columns), table: nameOf(target), references };
    }),
    indexes: (parts.indexes.get(row.id) ?? []).map((index) => ({
      name: index.name,
      columns: own(index.columns),
      ...(index.unique && { unique: true }),
      ...(index.predicate && { where: index.predicate }),
    })),
    ddl: ddlOf(row, columns, parts),
  };
}

function readsOf(view: ViewRow, parts: Parts): Relation['reads'] {
  const used = list<[id: string, number: number]>(view.columns);
  return list<string>(view.relations).map((id) => {
    if (view.whole_rows) return { id };
    const numbers = used.filter(([owner]) => owner === id).map(([, number]) => number);
    return { id, columns: columnNames(parts, Number(id), numbers) };
  });
}

function relationOf(row: RelationRow, parts: Parts): Relation {
  const columns = parts.columns.get(row.id) ?? [];
  const having = (right: 'readable' | 'reachable'): Set<string> =>
    new Set(columns.filter((column) => column[right]).map(({ name }) => name));
  const view = parts.views.get(row.id);
  return {
    id: String(row.id),
    schema: row.schema,
    bareName: row.name,
    path: row.path,
    table: tableOf(row, parts),
    forms: new Map(columns.map(({ name, form }) => [name, form])),
    listed: row.listed,
    ofPlatform: row.of_platform,
    readable: having('readable'),
    reachable: having('reachable'),
    reads: view ? readsOf(view, parts) : [],
    parents: list(row.parents),
    // A plain view calls functions as its reader, but a materialised one was filled by its owner.
    ...(view?.opaque && { opaque: row.kind === 'm' ? 'as_owner' : 'as_reader' }),
    volatile: row.volatile || (row.kind === 'v' && view?.volatile !== false),
  };
}

export async function surveyPostgres(run: Run, schemas: string[] | undefined): Promise<Survey> {
  const params = [schemas ? JSON.stringify(schemas) : null];
  const byId = async <Row extends { id: number }>(sql: string): Promise<Map<number, Row[]>> =>
    groupBy(await records<Row>(run, sql, params), ({ id }) => id);
  const rows = await records<RelationRow>(run, catalogue.RELATION_ROWS, params);
  const views = await records<ViewRow>(run, catalogue.VIEW_ROWS, params);
  const parts: Parts = {
    relations: new Map(rows.map((row) => [row.id, row])),
    views: new Map(views.map((view) => [view.id, view])),
    columns: await byId(catalogue.COLUMN_ROWS),
    constraints: await byId(catalogue.CONSTRAINT_ROWS),
    indexes: await byId(catalogue.INDEX_ROWS),
  };
  const definers = await records<{ name: string }>(run, catalogue.DEFINER_ROWS);
  return {
    relations: rows.map((row) => relationOf(row, parts)),
    routines: await records(run, catalogue.ROUTINE_ROWS),
    definers: definers.map(({ name }) => name),
  };
}
