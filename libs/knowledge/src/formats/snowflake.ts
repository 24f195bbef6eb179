import type { KnowledgeEntry } from '@hintgate/protocol';
import { type Fields, fieldsOf, type Locate, membersOf, textOf, textsOf } from './fields';
import { type Formula, type LogicalTable, semanticEntries } from './semantic-model';

export const isSnowflake = ({ tables }: Fields): boolean =>
  Array.isArray(tables) && membersOf(tables).some((table) => 'base_table' in table);

const FIELD_LISTS = ['dimensions', 'time_dimensions', 'facts', 'measures'];

/** A Snowflake semantic model, or the YAML of a semantic view. */
export function snowflakeEntries(model: Fields, locate: Locate): KnowledgeEntry[] {
  const formulaOf = (fields: Fields, home?: LogicalTable): Formula => ({
    name: textOf(fields.name) ?? '',
    description: textOf(fields.description),
    synonyms: textsOf(fields.synonyms),
    expression: textOf(fields.expr),
    origin: locate(fields),
    home,
  });
  const formulas = membersOf(model.metrics).map((metric) => formulaOf(metric));
  const tables = membersOf(model.tables).map((written) => {
    const { schema, table } = fieldsOf(written.base_table);
    const logical: LogicalTable = {
      ...formulaOf(written),
      table: textsOf([schema, table ?? written.name]).join('.'),
      fields: FIELD_LISTS.flatMap((list) => membersOf(written[list])).map((field) => ({
        ...formulaOf(field),
        expression: textOf(field.expr ?? field.name) ?? '',
        aggregate: textOf(field.default_aggregation),
        values: field.is_enum === true ? textsOf(field.sample_values) : undefined,
      })),
    };
    for (const formula of [...membersOf(written.metrics), ...membersOf(written.filters)])
      formulas.push(formulaOf(formula, logical));
    return logical;
  });
  const relationships = membersOf(model.relationships).map((relationship) => {
    const pairs = membersOf(relationship.relationship_columns);
    return {
      from: textOf(relationship.left_table) ?? '',
      fromFields: textsOf(pairs.map((pair) => pair.left_column)),
      to: textOf(relationship.right_table) ?? '',
      toFields: textsOf(pairs.map((pair) => pair.right_column)),
      origin: locate(relationship),
    };
  });
  const { sql_generation } = fieldsOf(model.module_custom_instructions);
  const rules = textsOf([model.custom_instructions, sql_generation]).map((rule) => ({
    rule,
    origin: locate(model),
  }));
  const queries = membersOf(model.verified_queries).flatMap((query) => {
    const [question, sql] = [textOf(query.question ?? query.name), textOf(query.sql)];
    return question && sql ? { question, sql, origin: locate(query) } : [];
  });
  return [...semanticEntries({ tables, relationships, formulas, rules, queries })];
}
