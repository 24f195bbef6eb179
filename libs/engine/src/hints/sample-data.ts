import type { Form, HintgateError, Item, Rows } from '@hintgate/protocol';
import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import type { Focus } from '../database/database-group';
import { lazyForm, readerFor, type Hint, type HintResult } from '../hint';
import { expected, type Provenance } from '../outcome';
import { headerText, rowObjects, rowText } from '../pack/rows';
import type { StepContext } from '../plan';
import { sqlName } from './sql-names';
import { narrowed, WIDE_TABLE } from './table-forms';

/** Rows in each form: for a table that was asked for by name, and for any other. */
const ROWS = { named: [5, 3, 1], chosen: [3, 2, 1] };
/** One table is sampled for each so many tokens of the budget, at the most. */
const LEAST_TOKENS = 50;
const MOST_TABLES = 200;

export const sampleDataHint: Hint = {
  name: 'sample_data',
  description: 'A few rows of the tables in focus, with sensitive values masked',
  params: {},
  dependsOn: [],
  weight: 1.5,
  remedy: 'narrow with table_name',
  availableTo: (_caller, databases) => databases > 0,
  plan: ({ databases }) => databases.hint('sample_data', true, resolve),
};

async function resolve(focus: Focus, step: StepContext): Promise<HintResult> {
  const { params, tenant } = step.request;
  const provenance: Provenance = { ...focus.provenance };
  const reader = readerFor(step, provenance);
  const wanted = focus.tables.filter(({ role }) => role !== 'neighbour');
  const tables = wanted.slice(0, Math.min(MOST_TABLES, 2 + params.max_tokens / LEAST_TOKENS));
  const failures: [ChosenTable, HintgateError][] = [];

  const reads = tables.map((chosen) => {
    const { database, dataVersion, catalogue, viewsReadClock } = focus.databaseOf(chosen);
    const fleeting = viewsReadClock && chosen.table.kind === 'view';
    provenance.fleeting ||= fleeting;
    const version = fleeting && !dataVersion.error ? { value: null } : dataVersion;
    const input = chosen.table.name;
    const key = `${catalogue.version}${input.length} ${input}${tenant}`;
    const read = database.source.read({ op: 'sample', input, key, version }, reader);
    return read instanceof Promise
      ? read.catch((error: unknown) => void failures.push([chosen, expected(error)]))
      : read;
  });
  const samples = reads.some((read) => read instanceof Promise)
    ? await Promise.all(reads.map((read) => Promise.resolve(read)))
    : (reads as Rows[]);

  const items: Item[] = [];
  tables.forEach((chosen, index) => {
    const sample = samples[index];
    const named = chosen.role === 'pinned' && params.table_name !== undefined;
    if (sample) items.push(itemOf(chosen, sample, named));
  });
  const [first] = failures;
  if (first && items.length === 0) throw first[1];
  return {
    items,
    omitted: wanted.length - tables.length,
    notes: failures
      .slice(0, 3)
      .map(([{ table }, error]) => `No sample of ${sqlName(table)}: ${error.message}`),
    failure: focus.failure ?? failures.find(([, error]) => error.kind !== 'params')?.[1],
    ...provenance,
  };
}

const rendered = new WeakMap<Rows, { named?: Item; chosen?: Item }>();

function itemOf(chosen: ChosenTable, sample: Rows, named: boolean): Item {
  const { source, table } = chosen;
  const variant = named ? 'named' : 'chosen';
  const formsOf = (rows: Rows): Form[] =>
    ROWS[variant].map((count) => formOf(chosen, rows, count, sample));
  if (table.columns.length > WIDE_TABLE) {
    const few = formsOf(onlyColumns(sample, new Set(narrowed(chosen).map(({ name }) => name))));
    return { source, forms: named ? [...formsOf(sample), ...few.slice(-1)] : few };
  }
  let variants = rendered.get(sample);
  if (!variants) rendered.set(sample, (variants = {}));
  return (variants[variant] ??= { source, forms: formsOf(sample) });
}

function onlyColumns(sample: Rows, names: Set<string>): Rows {
  const kept = sample.columns.map(({ name }) => names.has(name));
  return {
    ...sample,
    columns: sample.columns.filter((_column, at) => kept[at]),
    rows: sample.rows.map((row) => row.filter((_cell, at) => kept[at])),
  };
}

function formOf(
  { source, table }: ChosenTable,
  { columns, rows: all }: Rows,
  count: number,
  whole: Rows,
): Form {
  // Rows come in the table's order, so the most varied few are those furthest apart.
  const rows =
    all.length <= count
      ? all
      : Array.from(
          { length: count },
          (_row, at) => all[Math.round((at * (all.length - 1)) / (count - 1 || 1))] ?? [],
        );
  const more = whole.columns.length - columns.length;
  return lazyForm(
    () =>
      rows.length === 0
        ? `${sqlName(table)}: ${whole.notes?.join(' ') || 'no rows'}`
        : [
            `${sqlName(table)}: ${headerText(columns)}${more > 0 ? ` (+${more} more columns)` : ''}`,
            ...rows.map(rowText),
          ].join('\n'),
    () => ({
      table: table.name,
      rows: rowObjects({ columns, rows }),
      more_columns: more || undefined,
      notes: whole.notes?.length ? whole.notes : undefined,
      context_source: source,
    }),
  );
}
