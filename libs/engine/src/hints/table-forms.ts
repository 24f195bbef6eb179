import type { Column, ForeignKey, Form, Item, Json, JsonObject, Table } from '@hintgate/protocol';
import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { clip, oneLine } from '@hintgate/text/clip';
import type { StoredValues } from '../database/value-indexer';
import { lazyForm } from '../hint';
import { memoize } from '../memoize';
import { columnName, sqlName, tableName } from './sql-names';

/** Past this many columns, a table is shown by its keys and relevant columns. */
export const WIDE_TABLE = 40;
const NARROWED_TO = 12;

/** What is known of a table beyond its definition. */
export interface TableFacts {
  source: string;
  index: TableIndex;
  stored: StoredValues;
  rows: number | null;
  /** A question or a statement chose it, so the text holds what writing a query takes and no more. */
  brief: boolean;
  spare: ChosenTable['spare'];
  /** The columns that the question points to. They matter only in a wide table. */
  relevant: string[];
  /** Stored values that the question names. */
  matches: ChosenTable['values'];
}

/** `full` has everything; `usual` what writing a query takes; `lean` names, types and keys. */
export type Detail = 'full' | 'usual' | 'lean';

/** The keys, the columns that the question points to, and the first few others. */
export function narrowed(
  table: Table,
  relevant: string[],
  matches: TableFacts['matches'],
): Column[] {
  const kept = new Set([
    ...table.primary_key,
    ...table.foreign_keys.flatMap((key) => key.columns),
    ...relevant,
    ...matches.map(({ column }) => column),
  ]);
  for (const { name } of table.columns) if (kept.size < NARROWED_TO) kept.add(name);
  return table.columns.filter(({ name }) => kept.has(name));
}

const literal = (value: string): string => `'${oneLine(value).replaceAll("'", "''")}'`;
const list = (table: Table | undefined, names: string[]): string =>
  `(${names.map((name) => columnName(table, name)).join(', ')})`;
const isOnly = (names: string[], { name }: Column): boolean =>
  names.length === 1 && names[0] === name;

/** All the values of a column that has only a few. */
const fewValues = (column: Column, table: Table, { stored }: TableFacts): string[] | undefined =>
  column.values ?? stored.index.fewValues(table.name, column.name);

function referenceText({ table, references, columns }: ForeignKey, { index }: TableFacts): string {
  const [name, target] = [tableName(index, table), index.find(table)];
  if (references.length > 1) return `->${name}${list(target, references)}`;
  const [column = columns[0] ?? ''] = references;
  return `->${name}${column === columns[0] ? '' : `.${columnName(target, column)}`}`;
}

function columnText(column: Column, table: Table, facts: TableFacts, detail: Detail): string {
  const parts = [sqlName(column), oneLine(column.type)];
  if (isOnly(table.primary_key, column)) parts.push('PK');
  for (const key of table.foreign_keys)
    if (isOnly(key.columns, column)) parts.push(referenceText(key, facts));
  const matches = facts.matches.filter((match) => match.column === column.name);
  const values = detail === 'lean' ? undefined : fewValues(column, table, facts);
  if (values) parts.push(`{${values.map(literal).join(',')}}`);
  else if (matches.length > 0)
    parts.push(`has ${matches.map(({ value }) => literal(value)).join(' ')}`);
  if (detail === 'lean') return parts.filter(Boolean).join(' ');

  const indexes = table.indexes.filter((index) => !index.where && isOnly(index.columns, column));
  if (!isOnly(table.primary_key, column) && indexes.some((index) => index.unique))
    parts.push('UNIQUE');
  else if (detail === 'full' && indexes.length > 0) parts.push('indexed');
  if (detail === 'full' && column.not_null) parts.push('NOT NULL');
  if (detail === 'full' && column.default)
    parts.push(`DEFAULT ${clip(oneLine(column.default), 80)}`);
  if (column.generated) parts.push(`AS (${clip(oneLine(column.generated), 200)})`);
  if (column.comment) parts.push(`/* ${clip(oneLine(column.comment), 300)} */`);
  return parts.filter(Boolean).join(' ');
}

function tableText(table: Table, columns: Column[], facts: TableFacts, detail: Detail): string {
  const about = [
    table.kind === 'table' ? '' : table.kind.replace('_', ' '),
    facts.rows === null || detail === 'lean'
      ? ''
      : `~${facts.rows} row${facts.rows === 1 ? '' : 's'}`,
  ].filter(Boolean);
  const parts = columns.map((column) => columnText(column, table, facts, detail));
  const more = table.columns.length - columns.length;
  if (more > 0) parts.push(`+${more} more columns`);
  if (table.primary_key.length > 1) parts.push(`PK${list(table, table.primary_key)}`);
  for (const key of table.foreign_keys) {
    if (key.columns.length > 1)
      parts.push(`${list(table, key.columns)} ${referenceText(key, facts)}`);
  }
  for (const { columns: keys, unique, where } of table.indexes) {
    const onColumn = !where && table.columns.some((column) => isOnly(keys, column));
    const isKey = keys.join() === table.primary_key.join();
    if (onColumn || isKey || detail === 'lean' || (detail === 'usual' && !unique)) continue;
    const condition = where ? ` WHERE ${clip(oneLine(where), 100)}` : '';
    parts.push(`${unique ? 'UNIQUE' : 'INDEX'}${list(table, keys)}${condition}`);
  }
  const comment =
    table.comment && detail !== 'lean' ? ` -- ${clip(oneLine(table.comment), 500)}` : '';
  const head = about.length > 0 ? ` (${about.join(', ')})` : '';
  return `${sqlName(table)}${head}: ${parts.join(', ')}${comment}`;
}

function columnJson(column: Column, table: Table, facts: TableFacts, detail: Detail): JsonObject {
  const json: JsonObject =
    detail === 'lean'
      ? { name: column.name, sql_name: column.sql_name, type: column.type }
      : { ...column, values: fewValues(column, table, facts) };
  const matches = facts.matches.filter((match) => match.column === column.name);
  if (matches.length > 0) json.matched_values = matches.map(({ value }) => value);
  return json;
}

function tableJson(table: Table, columns: Column[], facts: TableFacts, detail: Detail): Json {
  const lean = detail === 'lean';
  return {
    table: table.name,
    sql_name: table.sql_name,
    kind: lean && table.kind === 'table' ? undefined : table.kind,
    comment: lean ? undefined : table.comment,
    row_estimate: lean ? undefined : (facts.rows ?? undefined),
    columns: columns.map((column) => columnJson(column, table, facts, detail)),
    more_columns: table.columns.length - columns.length || undefined,
    primary_key: table.primary_key,
    foreign_keys: table.foreign_keys.map((key) => ({ ...key })),
    indexes: lean ? undefined : table.indexes.map((index) => ({ ...index })),
    ddl: detail === 'full' && columns.length === table.columns.length ? table.ddl : undefined,
    context_source: facts.source,
  };
}

/** A table with its forms, richest first. */
export const tableItem = memoize((table: Table, facts: TableFacts): Item => {
  const { source, brief } = facts;
  const usual = facts.spare ? 'lean' : 'usual';
  const form = (columns: Column[], text: Detail, json: Detail): Form =>
    lazyForm(
      () => tableText(table, columns, facts, text),
      () => tableJson(table, columns, facts, json),
    );
  const forms = (columns: Column[]): Form[] => [
    form(columns, brief ? usual : 'full', 'full'),
    form(columns, usual, 'usual'),
    form(columns, 'lean', 'lean'),
  ];
  if (table.columns.length <= WIDE_TABLE) return { source, forms: forms(table.columns) };
  const few = narrowed(table, facts.relevant, facts.matches);
  return {
    source,
    forms: brief ? forms(few) : [...forms(table.columns), form(few, 'lean', 'lean')],
  };
});
