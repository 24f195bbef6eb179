import type {
  ContextParams,
  Form,
  HintgateError,
  Item,
  Rows,
  Section,
  Table,
} from '@hintgate/protocol';
import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import { clip, oneLine } from '@hintgate/text/clip';
import { Pace } from '@hintgate/text/pace';
import type { Focus } from '../database/focus';
import type { Hint } from '../hint';
import { LazyForm } from '../pack/measures';
import { memoize } from '../memoize';
import { expected, valueOf } from '../outcome';
import { headerText, rowText, toRowObject } from '../pack/rows';
import { derivedStep, type PlanStep, type StepContext } from '../plan-step';
import type { SchemaSection } from './schema';
import { sqlName } from './sql-names';
import { WIDE_TABLE } from './table-forms';
import type { TableFacts } from './table/column-facts';
import { sampleColumns } from './table/sample-columns';

/** Rows in each form: for a table that was asked for by name, and for any other. */
const ROWS = { named: [5, 3, 1], chosen: [3, 2, 1] };
/** One table is sampled for each so many tokens of the budget, at the most. */
const LEAST_TOKENS = 50;
const MOST_TABLES = 200;
/** Of the tables that a question chose: how many are sampled, and their least chance of being needed. */
const LIKELIEST = { tables: 3, chance: 0.4 };
/** The start of a text shows its format. */
const OFFERED_CELL_CHARS = 40;

export const sampleDataHint: Hint = {
  name: 'sample_data',
  description: 'A few rows of the likeliest tables, with sensitive values masked',
  weight: 1.5,
  remedy: 'narrow with table_name',
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: () => true,
  plan({ focus, wanted, stepOf }) {
    const isDivided = wanted.includes('schema') && wanted.includes('outline');
    const schema = isDivided ? [stepOf('schema') as PlanStep<SchemaSection>] : [];
    return derivedStep({
      id: 'sample_data',
      needs: [focus, ...schema] as [PlanStep<Focus>, ...PlanStep<SchemaSection>[]],
      callsSource: true,
      run([focused, divided], context): Section | Promise<Section> {
        // A sample that nobody asked for is not worth the place of a table.
        const isOffered = context.request.params.context_hint === undefined;
        if (isOffered && divided?.value?.isTight) return { items: [] };
        return samplesOf(valueOf(focused), context);
      },
    });
  },
};

/**
 * Why a table is sampled. `named`: the request names the table. `surveyed`: it names this hint and
 * nothing to focus on. `requested`: it names this hint. `offered`: it names no hint.
 */
type Purpose = 'named' | 'surveyed' | 'requested' | 'offered';

function purposeOf({ role }: ChosenTable, params: ContextParams): Purpose {
  if (role === 'pinned' && params.table_name !== undefined) return 'named';
  if (params.context_hint === undefined) return 'offered';
  return role === 'overview' && !params.question ? 'surveyed' : 'requested';
}

/** The tables that the request names, and the likeliest few of the rest. */
function worthSampling({ tables }: Focus, params: ContextParams): ChosenTable[] {
  return tables.filter((chosen, place) => {
    const { role, chance } = chosen;
    const purpose = purposeOf(chosen, params);
    if (role === 'pinned' || purpose === 'surveyed') return true;
    if (role === 'neighbour' || place >= LIKELIEST.tables) return false;
    if (purpose === 'requested') return true;
    return role === 'overview' ? !params.question : role === 'match' && chance >= LIKELIEST.chance;
  });
}

async function samplesOf(focus: Focus, context: StepContext): Promise<Section> {
  const { params } = context.request;
  const wanted = worthSampling(focus, params);
  const tables = wanted.slice(0, Math.min(MOST_TABLES, 2 + params.max_tokens / LEAST_TOKENS));
  const samples = await Promise.allSettled(
    tables.map((chosen) => focus.databaseOf(chosen).snapshot.sample(chosen.table, context)),
  );

  const items: Item[] = [];
  const failures: [Table, HintgateError][] = [];
  const pace = new Pace();
  for (const [at, sample] of samples.entries()) {
    if (pace.due) await pace.pause();
    const chosen = tables[at]!;
    const { source, table, columns: relevant, values: matches } = chosen;
    if (sample.status === 'rejected') {
      failures.push([table, expected(sample.reason)]);
      continue;
    }
    const { ranking, values: stored } = focus.databaseOf(chosen);
    const purpose = purposeOf(chosen, params);
    const facts = { source, table, purpose, index: ranking.index, stored, relevant, matches };
    const item = itemOf(sample.value, facts);
    if (item) items.push(item);
  }
  const [first] = failures;
  if (first && failures.length === samples.length) throw first[1];
  return {
    items,
    omitted: wanted.length - tables.length,
    notes: failures
      .slice(0, 3)
      .map(([table, error]) => `No sample of ${sqlName(table)}: ${oneLine(error.message)}`),
    failure: focus.failure ?? failures.find(([, error]) => error.kind !== 'params')?.[1],
  };
}

interface SampleFacts extends Omit<TableFacts, 'rows' | 'brief'> {
  table: Table;
  purpose: Purpose;
}

function itemOf(sample: Rows, facts: SampleFacts): Item | undefined {
  const { source, table, purpose } = facts;
  const { useful, best, addsToLine } = sampleColumns(table, sample, facts);
  if (purpose === 'offered' && !addsToLine) return undefined;
  const columns = purpose === 'offered' || isWide(table) ? best : useful;
  return itemWith(sample, { source, table, purpose, columns });
}

const isWide = ({ columns }: Table): boolean => columns.length > WIDE_TABLE;

/** How a sample is shown. Many questions come to the same. */
interface Showing extends Pick<SampleFacts, 'source' | 'table' | 'purpose'> {
  columns: string[];
}

const itemWith = memoize((sample: Rows, showing: Showing): Item => {
  const { source, table, purpose, columns } = showing;
  const formsOf = (rows: Rows, counts: number[]): Form[] =>
    counts.map((count) => formOf(showing, rows, count, sample));
  const few = onlyColumns(sample, columns);
  if (purpose === 'named')
    return {
      source,
      forms: [...formsOf(sample, ROWS.named), ...formsOf(few, isWide(table) ? [1] : [])],
    };
  return { source, forms: formsOf(purpose === 'offered' ? withShortCells(few) : few, ROWS.chosen) };
});

/** Where none would be left, all stay. */
function onlyColumns(sample: Rows, names: string[]): Rows {
  const kept = sample.columns.map(({ name }) => names.length === 0 || names.includes(name));
  return {
    ...sample,
    columns: sample.columns.filter((_column, at) => kept[at]),
    rows: sample.rows.map((row) => row.filter((_cell, at) => kept[at])),
  };
}

const withShortCells = (sample: Rows): Rows => ({
  ...sample,
  notes: undefined,
  rows: sample.rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? clip(cell, OFFERED_CELL_CHARS) : cell)),
  ),
});

function formOf(
  { source, table }: Showing,
  { columns, rows: all, notes }: Rows,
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
  return new LazyForm(
    () =>
      rows.length === 0
        ? `${sqlName(table)}: ${oneLine(notes?.join(' ') || 'no rows')}`
        : [
            `${sqlName(table)}: ${headerText(columns)}${more > 0 ? ` (+${more} more columns)` : ''}`,
            ...rows.map(rowText),
          ].join('\n'),
    () => ({
      table: table.name,
      rows: rows.map(toRowObject(columns)),
      more_columns: more || undefined,
      notes: notes?.length ? notes : undefined,
      context_source: source,
    }),
  );
}
