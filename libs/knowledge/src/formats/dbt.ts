import type { KnowledgeEntry } from '@hintgate/protocol';
import { groupBy } from '@hintgate/text/group-by';
import { metricEntries } from './dbt-metrics';
import {
  type DbtProject,
  type Names,
  referenceIn,
  type Relation,
  synonymsOf,
  type Test,
} from './dbt-project';
import { columnIn, type Fields, joinText, membersOf, textOf, textsOf } from './fields';

const DOC_CALL = /\{\{-?\s*doc\(\s*(?:['"][^'"]*['"]\s*,\s*)?['"]([^'"]+)['"]\s*\)\s*-?\}\}/g;
const TABLE_ROW = /^\s*\|([^|]+)\|([^|]+)\|\s*$/;

/** Takes a Markdown table that explains the accepted values out of the description. */
function withMeanings(
  description: string | undefined,
  accepted: string[],
): { description?: string; values?: Record<string, string> } {
  if (accepted.length === 0) return { description };
  const lines = description?.split('\n') ?? [];
  const rows = lines.flatMap((line): [string, string][] => {
    const [, value, meaning] = TABLE_ROW.exec(line) ?? [];
    return value && meaning ? [[value.trim().replaceAll('`', ''), meaning.trim()]] : [];
  });
  // The first two rows are the header and its rule.
  const meanings = rows.slice(2);
  const explains = meanings.some(([value]) => accepted.includes(value));
  const unexplained = accepted.map((value): [string, string] => [value, '']);
  if (!explains) return { description, values: Object.fromEntries(unexplained) };
  return {
    description: textOf(lines.filter((line) => !TABLE_ROW.test(line)).join('\n')),
    values: Object.fromEntries([...unexplained, ...meanings]),
  };
}

function* relationEntries(
  { table, fields, columns, origin }: Relation,
  tests: Test[],
  names: Names,
): Generator<KnowledgeEntry> {
  const latest = names.tableOf(`ref('${textOf(fields.name)}')`);
  const retires = textOf(fields.deprecation_date)?.slice(0, 10);
  const successor =
    textOf(fields.version) !== textOf(fields.latest_version) && latest !== table && latest;
  yield {
    kind: 'table',
    table,
    description: names.descriptionOf(fields),
    synonyms: synonymsOf(fields),
    deprecated: retires && `It is retired on ${retires}${successor ? `. Use ${successor}` : ''}`,
    origin,
  };
  for (const written of columns) {
    const column = textOf(written.fields.name) ?? '';
    const accepted = tests
      .filter(({ name, columns: [tested] }) => name === 'accepted_values' && tested === column)
      .flatMap((test) => textsOf(test.fields.values));
    const known = withMeanings(names.descriptionOf(written.fields), accepted);
    const synonyms = synonymsOf(written.fields);
    yield { kind: 'column', table, column, synonyms, ...known, origin: written.origin };
  }
  for (const test of tests) {
    if (!/^(?:relationships|foreign_key)$|relationships_where$/.test(test.name)) continue;
    const { to, field, to_columns } = test.fields;
    // A manifest has a constraint's target as SQL spells it, and no longer as a `ref`.
    const parent = names.tableOf(to) ?? textOf(to)?.replaceAll(/["`]/g, '');
    const keys = textsOf(field ?? to_columns);
    if (parent && keys.length > 0 && keys.length === test.columns.length)
      yield {
        kind: 'join',
        join: joinText(table, test.columns, parent, keys),
        origin: test.origin,
      };
  }
}

/** What semantic models say of their tables, and the joins between entities of the same name. */
function* semanticModelEntries(project: DbtProject, names: Names): Generator<KnowledgeEntry> {
  const entities: {
    name: unknown;
    type: unknown;
    table: string;
    column: string;
    origin: string;
  }[] = [];
  for (const { fields: model, origin } of project.semanticModels) {
    const table = names.tableOf(model.model);
    if (!table) continue;
    const columnOf = ({ expr, name }: Fields): string | undefined =>
      columnIn(textOf(expr ?? name) ?? '');
    yield { kind: 'table', table, description: names.descriptionOf(model), origin };
    for (const dimension of membersOf(model.dimensions)) {
      const [column, description] = [columnOf(dimension), names.descriptionOf(dimension)];
      if (column) yield { kind: 'column', table, column, description, origin };
    }
    for (const entity of membersOf(model.entities)) {
      const column = columnOf(entity);
      if (column) entities.push({ name: entity.name, type: entity.type, table, column, origin });
    }
  }
  for (const alike of groupBy(entities, ({ name }) => name).values()) {
    const parents = alike.filter(({ type }) => type !== 'foreign');
    for (const { table, column, origin } of alike.filter(({ type }) => type === 'foreign'))
      for (const parent of parents)
        yield {
          kind: 'join',
          join: joinText(table, [column], parent.table, [parent.column]),
          origin,
        };
  }
}

/** Where two describe one table, the later counts: a model over its semantic model or a source. */
export function* dbtEntries(parts: DbtProject[]): Generator<KnowledgeEntry> {
  const project: DbtProject = {
    relations: parts.flatMap((part) => part.relations),
    tests: parts.flatMap((part) => part.tests),
    semanticModels: parts.flatMap((part) => part.semanticModels),
    metrics: parts.flatMap((part) => part.metrics),
    docs: parts.flatMap((part) => part.docs),
  };
  const docs = new Map(project.docs);
  const tables = new Map(project.relations.map(({ reference, table }) => [reference, table]));
  const names: Names = {
    tableOf(call) {
      const reference = referenceIn(call);
      return reference && (tables.get(reference) ?? reference);
    },
    descriptionOf: ({ description }) =>
      textOf(textOf(description)?.replace(DOC_CALL, (_call, name: string) => docs.get(name) ?? '')),
  };
  const tests = groupBy(project.tests, ({ reference }) => reference);
  const entriesOf = (relation: Relation): Generator<KnowledgeEntry> =>
    relationEntries(relation, tests.get(relation.reference) ?? [], names);

  for (const relation of project.relations) if (relation.isSource) yield* entriesOf(relation);
  yield* semanticModelEntries(project, names);
  for (const relation of project.relations) if (!relation.isSource) yield* entriesOf(relation);
  yield* metricEntries(project, names);
}
