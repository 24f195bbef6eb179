import type { Item, Table } from '@hintgate/protocol';
import type { ChosenTable, Join } from '@hintgate/relevance/tables/selection';
import type { Focus, OpenDatabase } from '../database/database-group';
import { readerFor, type Hint, type HintResult } from '../hint';
import { expected, type Provenance } from '../outcome';
import type { StepContext } from '../plan';
import type { Reader } from '../sources/source-handle';
import { columnName, tableName } from './sql-names';
import { tableForms, WIDE_TABLE } from './table-forms';

/** No table's line takes fewer tokens, so no more than this many can fit a budget. */
const LEAST_TOKENS = { text: 5, json: 25 };
/** Estimates are fetched and cached for this many neighbours in the catalogue at a time. */
const ESTIMATE_GROUP = 16;
const JOINS_STATED = 12;
const VARIANTS_KEPT = 8;

export const schemaHint: Hint = {
  name: 'schema',
  description: 'Tables, columns, types, keys and joins',
  params: {},
  dependsOn: [],
  weight: 3,
  remedy: 'narrow with question or table_name',
  availableTo: (_caller, databases) => databases > 0,
  plan: ({ databases }) => databases.hint('schema', true, resolve),
};

type Estimates = (number | null)[];

function estimatesOf(
  database: OpenDatabase,
  group: number,
  tenant: string,
  reader: Reader,
): Estimates | Promise<Estimates> {
  const { catalogue, dataVersion: version } = database;
  const first = group * ESTIMATE_GROUP;
  const input = catalogue.tables.slice(first, first + ESTIMATE_GROUP).map((table) => table.name);
  const key = `${catalogue.version} ${group} ${tenant}`;
  const read = database.database.source.read({ op: 'estimates', input, key, version }, reader);
  // A schema is worth having without its estimates.
  return read instanceof Promise ? read.catch((error: unknown) => (expected(error), [])) : read;
}

async function resolve(focus: Focus, step: StepContext): Promise<HintResult> {
  const { params, tenant } = step.request;
  const provenance: Provenance = { ...focus.provenance };
  const reader = readerFor(step, provenance);
  const tables = focus.tables.slice(0, Math.ceil(params.max_tokens / LEAST_TOKENS[params.format]));

  const groups = new Map<string, Estimates | Promise<Estimates>>();
  const pending = tables.map((chosen) => {
    const database = focus.databaseOf(chosen);
    const group = Math.floor((database.positions.get(chosen.table) ?? 0) / ESTIMATE_GROUP);
    const name = `${group} ${database.name}`;
    if (!groups.has(name)) groups.set(name, estimatesOf(database, group, tenant, reader));
    return groups.get(name) as Estimates | Promise<Estimates>;
  });
  const estimates = pending.some((group) => group instanceof Promise)
    ? await Promise.all(pending.map((group) => Promise.resolve(group)))
    : (pending as Estimates[]);

  const asked = Boolean(params.question) || params.query !== undefined;
  const items = tables.map((chosen, index) => {
    const database = focus.databaseOf(chosen);
    const position = (database.positions.get(chosen.table) ?? 0) % ESTIMATE_GROUP;
    const named = chosen.role === 'pinned' && params.table_name !== undefined;
    const brief = (asked && !named) || chosen.role === 'neighbour';
    return itemOf(chosen, database, estimates[index]?.[position] ?? null, brief);
  });
  return {
    items,
    omitted: focus.tables.length - tables.length,
    notes: notesOn(focus, Boolean(params.question)),
    failure: focus.failure,
    ...provenance,
  };
}

/** The same table comes up in few variants, and rendering it is most of a request's work. */
const rendered = new WeakMap<Table, Map<string, Item>>();

function itemOf(
  chosen: ChosenTable,
  database: OpenDatabase,
  rows: number | null,
  brief: boolean,
): Item {
  const { table, source, values: matches } = chosen;
  let variants = rendered.get(table);
  if (!variants) rendered.set(table, (variants = new Map()));
  const relevant = table.columns.length > WIDE_TABLE ? chosen.columns.join() : '';
  const matched = matches.length > 0 ? JSON.stringify(matches) : '';
  const variant = `${database.database.indexer.stamp}${brief}${chosen.spare}${rows}${matched}${relevant}`;
  let item = variants.get(variant);
  if (!item) {
    const facts = {
      source,
      index: database.index,
      rows,
      matches,
      valuesOf: (column: Table['columns'][number]) =>
        column.values ?? database.values.fewValues(table.name, column.name),
    };
    if (variants.size >= VARIANTS_KEPT) variants.clear();
    variants.set(variant, (item = { source, forms: tableForms(chosen, facts, brief) }));
  }
  return item;
}

/** By a join's own list of columns, which lasts as long as its key does. */
const joinTexts = new WeakMap<string[], string>();

function joinText({ source, from, to, inferred }: Join, databases: OpenDatabase[]): string {
  let text = joinTexts.get(from.columns);
  if (text) return text;
  const { index } = databases.find(({ name }) => name === source) as OpenDatabase;
  const side = ({ table, columns }: Join['from'], at: number): string =>
    `${tableName(index, table)}.${columnName(index.find(table), columns[at] ?? '')}`;
  const pairs = from.columns.map((_column, at) => `${side(from, at)} = ${side(to, at)}`);
  text = `${pairs.join(' AND ')}${inferred ? ' (inferred)' : ''}`;
  joinTexts.set(from.columns, text);
  return text;
}

function notesOn({ tables, joins, databases }: Focus, hasQuestion: boolean): string[] | undefined {
  if (tables[0]?.role === 'overview') {
    return hasQuestion ? ['No table matches the question, so this is an overview.'] : undefined;
  }
  // Each table's line shows its declared keys, so only those on a question's path are repeated.
  const onPath = ({ source, from, to }: Join): boolean =>
    !tables.some(
      ({ spare, table: { name }, source: own }) =>
        spare && own === source && (name === from.table || name === to.table),
    );
  const path = joins.filter((join) => join.inferred || (hasQuestion && onPath(join)));
  if (path.length === 0) return undefined;
  const more = path.length > JOINS_STATED ? `; +${path.length - JOINS_STATED} more` : '';
  return [
    `Join path: ${path
      .slice(0, JOINS_STATED)
      .map((join) => joinText(join, databases))
      .join('; ')}${more}`,
  ];
}
