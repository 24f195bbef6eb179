import type { Form, HintgateError, Item, Rows, Section, Table } from '@hintgate/protocol';
import type { Focus } from '../database/focus';
import { lazyForm, type Hint } from '../hint';
import { memoize } from '../memoize';
import { expected, valueOf } from '../outcome';
import { headerText, rowText, toRowObject } from '../pack/rows';
import { derivedStep, type StepContext } from '../plan-step';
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
  weight: 1.5,
  remedy: 'narrow with table_name',
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: () => true,
  plan: ({ focus }) =>
    derivedStep({
      id: 'sample_data',
      needs: [focus],
      callsSource: true,
      run: ([focused], context) => samplesOf(valueOf(focused), context),
    }),
};

async function samplesOf(focus: Focus, context: StepContext): Promise<Section> {
  const { params } = context.request;
  const wanted = focus.tables.filter(({ role }) => role !== 'neighbour');
  const tables = wanted.slice(0, Math.min(MOST_TABLES, 2 + params.max_tokens / LEAST_TOKENS));
  const samples = await Promise.allSettled(
    tables.map((chosen) => focus.databaseOf(chosen).snapshot.sample(chosen.table, context)),
  );

  const items: Item[] = [];
  const failures: [Table, HintgateError][] = [];
  for (const [at, sample] of samples.entries()) {
    const { source, table, role, columns, values } = tables[at]!;
    if (sample.status === 'rejected') {
      failures.push([table, expected(sample.reason)]);
      continue;
    }
    const named = role === 'pinned' && params.table_name !== undefined;
    const isWide = table.columns.length > WIDE_TABLE;
    const shown = isWide ? narrowed(table, columns, values).map(({ name }) => name) : undefined;
    items.push(itemOf(sample.value, { source, table, named, shown }));
  }
  const [first] = failures;
  if (first && items.length === 0) throw first[1];
  return {
    items,
    omitted: wanted.length - tables.length,
    notes: failures
      .slice(0, 3)
      .map(([table, error]) => `No sample of ${sqlName(table)}: ${error.message}`),
    failure: focus.failure ?? failures.find(([, error]) => error.kind !== 'params')?.[1],
  };
}

interface SampleFacts {
  source: string;
  table: Table;
  /** The request asked for the table by name. */
  named: boolean;
  /** The columns to which a wide table is narrowed. */
  shown: string[] | undefined;
}

const itemOf = memoize((sample: Rows, facts: SampleFacts): Item => {
  const { source, named, shown } = facts;
  const formsOf = (rows: Rows): Form[] =>
    ROWS[named ? 'named' : 'chosen'].map((count) => formOf(facts, rows, count, sample));
  if (!shown) return { source, forms: formsOf(sample) };
  const few = formsOf(onlyColumns(sample, new Set(shown)));
  return { source, forms: named ? [...formsOf(sample), ...few.slice(-1)] : few };
});

function onlyColumns(sample: Rows, names: Set<string>): Rows {
  const kept = sample.columns.map(({ name }) => names.has(name));
  return {
    ...sample,
    columns: sample.columns.filter((_column, at) => kept[at]),
    rows: sample.rows.map((row) => row.filter((_cell, at) => kept[at])),
  };
}

function formOf(
  { source, table }: SampleFacts,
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
      rows: rows.map(toRowObject(columns)),
      more_columns: more || undefined,
      notes: whole.notes?.length ? whole.notes : undefined,
      context_source: source,
    }),
  );
}
