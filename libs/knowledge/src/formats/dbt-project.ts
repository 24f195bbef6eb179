// Reads a manifest, or one file of a project, into the shape that both have in common.
import { type Fields, fieldsOf, type Locate, membersOf, textOf, textsOf } from './fields';

/** As dbt writes it, with the place where it does. */
export interface Resource {
  fields: Fields;
  origin: string;
}

export interface Relation extends Resource {
  /** How others refer to it: a model's name, or a source's and its table's with a dot between. */
  reference: string;
  table: string;
  isSource: boolean;
  columns: Resource[];
}

/** A test or a constraint on one relation. Its arguments are its `fields`. */
export interface Test extends Resource {
  name: string;
  reference: string;
  columns: string[];
}

/** All of a project, or the part that one of its files holds. It is plain JSON. */
export interface DbtProject {
  relations: Relation[];
  tests: Test[];
  semanticModels: Resource[];
  metrics: Resource[];
  docs: [name: string, text: string][];
}

const RELATION_LISTS = ['models', 'seeds', 'snapshots'];
const LISTS = [...RELATION_LISTS, 'sources', 'semantic_models', 'metrics'];
const DOC_BLOCK = /\{%-?\s*docs\s+([\w.-]+)\s*-?%\}([^]*?)\{%-?\s*enddocs\s*-?%\}/g;

export const isManifest = ({ metadata }: Fields): boolean =>
  /\/manifest\//.test(textOf(fieldsOf(metadata).dbt_schema_version) ?? '');

export const isProperties = (file: Fields): boolean =>
  LISTS.some((list) => Array.isArray(file[list]));

export const emptyProject = (): DbtProject => ({
  relations: [],
  tests: [],
  semanticModels: [],
  metrics: [],
  docs: [],
});

/** What the last `ref('orders')` or `source('shop', 'orders')` in the text refers to. */
export function referenceIn(value: unknown): string | undefined {
  const [, call, args = ''] = /.*\b(ref|source)\s*\(([^)]*)\)/s.exec(textOf(value) ?? '') ?? [];
  const names = args.split(',').flatMap((arg) => /^\s*(['"])(.*)\1\s*$/.exec(arg)?.[2] ?? []);
  return call === 'source' ? names.join('.') : names.at(-1);
}

/** A setting, which may stand in `config` or beside it. */
const settingOf = (fields: Fields, name: string): unknown =>
  fieldsOf(fields.config)[name] ?? fields[name];

/** How the parts of a project refer to each other. */
export interface Names {
  /** The table behind a `ref` or a `source`. */
  tableOf(call: unknown): string | undefined;
  /** With its doc blocks filled in. */
  descriptionOf(fields: Fields): string | undefined;
}

export const synonymsOf = (fields: Fields): string[] =>
  textsOf(fieldsOf(settingOf(fields, 'meta')).synonyms ?? fieldsOf(fields.meta).synonyms);

const isBuilt = (fields: Fields): boolean =>
  settingOf(fields, 'materialized') !== 'ephemeral' && settingOf(fields, 'enabled') !== false;

/** A test is written as `{relationships: {...}}`, or with `test_name`; a constraint has a `type`. */
function testsOf(holder: Fields, reference: string, column: unknown, locate: Locate): Test[] {
  const lists = [holder.tests, holder.data_tests, holder.constraints];
  return lists.flatMap(membersOf).map((test) => {
    const named = textOf(test.test_name ?? test.type);
    const name = named ?? Object.keys(test)[0] ?? '';
    const outer = named ? test : fieldsOf(test[name]);
    const fields = { ...outer, ...fieldsOf(outer.arguments) };
    const columns = textsOf(column ?? fields.column_name ?? fields.columns);
    return { name, reference, columns, fields, origin: locate(test) };
  });
}

function addRelation(
  project: DbtProject,
  fields: Fields,
  names: Pick<Relation, 'reference' | 'table' | 'isSource'>,
  locate: Locate,
): void {
  if (!isBuilt(fields)) return;
  const columns = membersOf(fields.columns).filter(({ name }) => name !== undefined);
  project.relations.push({
    ...names,
    fields,
    origin: locate(fields),
    columns: columns.map((column) => ({ fields: column, origin: locate(column) })),
  });
  project.tests.push(
    ...testsOf(fields, names.reference, undefined, locate),
    ...columns.flatMap((column) => testsOf(column, names.reference, column.name, locate)),
  );
}

function withSemantics(file: Fields, locate: Locate): DbtProject {
  const located = (fields: Fields): Resource => ({ fields, origin: locate(fields) });
  return {
    ...emptyProject(),
    semanticModels: membersOf(file.semantic_models).map(located),
    metrics: membersOf(file.metrics).map(located),
  };
}

/** One YAML file of a project. */
export function readProperties(file: Fields, locate: Locate): DbtProject {
  const project = withSemantics(file, locate);
  for (const source of membersOf(file.sources)) {
    // Only dbt can fill in a schema that is written as a template.
    const schema = textsOf(source.schema ?? source.name).filter((name) => !name.includes('{{'));
    for (const fields of membersOf(source.tables)) {
      const reference = textsOf([source.name, fields.name]).join('.');
      const table = textsOf([...schema, fields.identifier ?? fields.name]).join('.');
      addRelation(project, fields, { reference, table, isSource: true }, locate);
    }
  }
  for (const fields of RELATION_LISTS.flatMap((list) => membersOf(file[list]))) {
    const reference = textOf(fields.name) ?? '';
    const versions = membersOf(fields.versions);
    const latest = versions.find(({ v }) => v === fields.latest_version) ?? versions.at(-1);
    const table =
      textOf(settingOf(latest ?? fields, 'alias')) ?? textsOf([reference, latest?.v]).join('_v');
    addRelation(project, fields, { reference, table, isSource: false }, locate);
    for (const metric of membersOf(fields.metrics))
      project.metrics.push({
        fields: { ...metric, model: `ref('${reference}')` },
        origin: locate(metric),
      });
  }
  return project;
}

/** The doc blocks of one Markdown file. */
export const readDocBlocks = (text: string): DbtProject => ({
  ...emptyProject(),
  docs: Array.from(text.matchAll(DOC_BLOCK), ([, name, body]) => [name!, body!.trim()]),
});

export function readManifest(manifest: Fields, path: string): DbtProject {
  const project = withSemantics(manifest, ({ unique_id }) => `${path} (${textOf(unique_id)})`);
  for (const node of [...membersOf(manifest.sources), ...membersOf(manifest.nodes)]) {
    const origin = `${path} (${textOf(node.unique_id)})`;
    const { name, kwargs } = fieldsOf(node.test_metadata);
    if (name !== undefined) {
      const fields = fieldsOf(kwargs);
      const reference = referenceIn(fields.model) ?? '';
      const columns = textsOf(node.column_name ?? fields.column_name);
      project.tests.push({ name: textOf(name) ?? '', reference, columns, fields, origin });
    } else if (/^(?:model|seed|snapshot|source)$/.test(textOf(node.resource_type) ?? '')) {
      const isSource = node.resource_type === 'source';
      const isOlder = textOf(node.version) !== textOf(node.latest_version);
      const reference = textsOf([node.source_name, node.name, isOlder ? node.version : []]).join(
        '.',
      );
      const table = textsOf([node.schema, node.identifier ?? node.alias ?? node.name]).join('.');
      addRelation(project, node, { reference, table, isSource }, () => origin);
    }
  }
  return project;
}
