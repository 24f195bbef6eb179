import type { Json, JsonObject, Table } from '@hintgate/protocol';
import { matchesIn, type ColumnFacts, type TableFacts } from './column-facts';

/** `full` has everything, and `usual` all but the DDL. `lean` has names, types and keys, and `codes` adds what codes mean. */
export type JsonDetail = 'full' | 'usual' | 'codes' | 'lean';

function codesJson({ column, values, inUse, meanings, listsIds }: ColumnFacts): JsonObject {
  return {
    values,
    comma_separated_ids: listsIds || undefined,
    value_meanings: column.value_meanings,
    codes_in_use: inUse && { codes: inUse.codes, complete: !inUse.more },
    code_meanings: meanings && {
      table: meanings.table,
      codes: meanings.entries.map(([code, meaning]) => ({ code, meaning })),
      complete: !meanings.more,
    },
  };
}

function columnJson(known: ColumnFacts, facts: TableFacts, detail: JsonDetail): JsonObject {
  const { column, comment, span, alwaysNull, inferredKey: key } = known;
  const { name, sql_name, type, base_type } = column;
  const matches = matchesIn(column, facts);
  const matched_values = matches.length > 0 ? matches : undefined;
  const lean = { name, sql_name, type, base_type, matched_values };
  if (detail === 'lean') return lean;
  if (detail === 'codes') {
    const explanation = comment?.explainsCodes ? comment.text : undefined;
    return { ...lean, comment: explanation, ...codesJson(known) };
  }
  return {
    ...column,
    ...codesJson(known),
    always_null: alwaysNull || undefined,
    span: span && { ...span },
    inferred_key: key && { table: key.parent.table.name, references: key.references },
    matched_values,
  };
}

export function tableJson(
  table: Table,
  columns: ColumnFacts[],
  facts: TableFacts,
  detail: JsonDetail,
): Json {
  const lean = detail === 'lean' || detail === 'codes';
  return {
    table: table.name,
    sql_name: table.sql_name,
    kind: lean && table.kind === 'table' ? undefined : table.kind,
    comment: lean ? undefined : table.comment,
    row_estimate: lean ? undefined : (facts.rows ?? undefined),
    synonyms: lean ? undefined : table.synonyms,
    deprecated: table.deprecated && (table.deprecated.note || true),
    row_security: table.row_security,
    columns: columns.map((column) => columnJson(column, facts, detail)),
    more_columns: table.columns.length - columns.length || undefined,
    primary_key: table.primary_key,
    foreign_keys: table.foreign_keys.map((key) => ({ ...key })),
    indexes: lean ? undefined : table.indexes.map((index) => ({ ...index })),
    ddl: detail === 'full' ? table.ddl : undefined,
    context_source: facts.source,
  };
}
