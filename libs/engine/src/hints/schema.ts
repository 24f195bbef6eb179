import type { Section } from '@hintgate/protocol';
import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import { mapPaced } from '@hintgate/text/pace';
import type { Focus } from '../database/focus';
import type { Hint } from '../hint';
import { valueOf } from '../outcome';
import { derivedStep, type StepContext } from '../plan-step';
import { type Describable, divide, otherTablesAfter, worthDescribing } from './division';
import { fittingNotes, joinNotes } from './join-path';
import { tableItem, withoutTypes } from './table-forms';
import { matchesNothing, surenessNote } from './sureness';

/** No table's line takes fewer tokens, so no more than this many can fit a budget. */
const LEAST_TOKENS = { text: 5, json: 25 };
/** Where the question matches none and there is no outline: a few tables, or all of a tiny database. */
const WITHOUT_MATCH = { few: 3, tiny: 8 };

/** So many tables beyond those chosen may earn a place, for the sake of their codes. */
const RUNNERS_UP = 6;

export interface SchemaSection extends Section {
  /** The tables that it leaves to `outline`, where that hint is wanted too. */
  outline?: Section;
  /** The budget had no room for some table that was worth its tokens. */
  isTight?: boolean;
}

export const schemaHint: Hint = {
  name: 'schema',
  description: 'The likeliest tables in full: columns, types, keys, codes and joins',
  weight: 3,
  notesGiveWay: true,
  remedy: 'narrow with question or table_name',
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: () => true,
  plan: ({ focus, wanted }) =>
    derivedStep({
      id: 'schema',
      needs: [focus],
      callsSource: true,
      run: ([focused], context) =>
        (wanted.includes('outline') ? withOutline : alone)(valueOf(focused), context),
    }),
};

async function alone(focus: Focus, context: StepContext): Promise<SchemaSection> {
  const { question, limit, format, max_tokens: budget } = context.request.params;
  const isUnmatched = matchesNothing(focus, question);
  const isArbitrary = isUnmatched && focus.tableCount > WITHOUT_MATCH.tiny;
  const count = isArbitrary ? (limit ?? WITHOUT_MATCH.few) : Infinity;
  const chosen = focus.tables.slice(0, count);
  const described = await describe(chosen, focus, context);
  const namesOthers = format === 'text' || isUnmatched;
  const notes = [
    ...joinsOf(focus.tables, focus, context),
    namesOthers && otherTablesAfter(chosen.length, focus, budget, isUnmatched),
    focus.meaningNote,
    surenessNote(focus, chosen, question),
  ];
  return {
    items: described.map(({ chosen: { spare }, item }) =>
      spare && format === 'text' ? withoutTypes(item) : item,
    ),
    omitted: chosen.length - described.length,
    notes: notes.filter((note) => typeof note === 'string'),
    failure: focus.failure,
  };
}

async function withOutline(focus: Focus, context: StepContext): Promise<SchemaSection> {
  const { params } = context.request;
  const { question, limit, relevance_threshold: threshold } = params;
  const runnersUp = (limit ?? threshold) === undefined ? focus.runnersUp(RUNNERS_UP) : [];
  const chosen = focus.tables[0]?.role === 'overview' ? [] : [...focus.tables, ...runnersUp];
  const { described, outline, isTight } = await divide(
    focus,
    await describe(worthDescribing(chosen, params), focus, context),
    params,
  );
  const inFull = described.map((one) => one.chosen);
  const sureness = surenessNote(focus, inFull, question);
  const joined = focus.tables.filter((one) => one.role !== 'neighbour' || inFull.includes(one));
  const closing = [...(outline.notes ?? []), focus.meaningNote, sureness].filter(
    (note) => note !== undefined,
  );
  // Notes are not shown for a hint that has no items.
  const hasOutline = outline.items.length > 0;
  return {
    items: described.map(({ item }) => item),
    notes: [...joinsOf(joined, focus, context), ...(hasOutline ? [] : closing)],
    failure: focus.failure,
    outline: { items: outline.items, notes: hasOutline ? closing : [] },
    isTight,
  };
}

/** The first of the tables, as many as could fit the budget, each with its forms. */
async function describe(
  wanted: ChosenTable[],
  focus: Focus,
  context: StepContext,
): Promise<Describable[]> {
  const { params } = context.request;
  const tables = wanted.slice(0, Math.ceil(params.max_tokens / LEAST_TOKENS[params.format]));
  const estimates = await Promise.all(
    focus.databases.map(({ snapshot }) => {
      const own = tables.filter(({ source }) => source === snapshot.name);
      return snapshot.estimates(
        own.map(({ table }) => table),
        context,
      );
    }),
  );

  const asked = Boolean(params.question) || params.query !== undefined;
  return mapPaced(tables, (chosen) => {
    const { source, table, role } = chosen;
    const database = focus.databaseOf(chosen);
    const named = role === 'pinned' && params.table_name !== undefined;
    const item = tableItem(table, {
      source,
      index: database.ranking.index,
      stored: database.values,
      rows: estimates[focus.databases.indexOf(database)]?.get(table.name) ?? null,
      brief: (asked && !named) || role === 'neighbour',
      matches: chosen.values,
      relevant: chosen.columns,
    });
    return { chosen, item };
  });
}

function joinsOf(tables: ChosenTable[], focus: Focus, { request }: StepContext): string[] {
  if (tables[0]?.role === 'overview') return [];
  const { question, format, max_tokens: budget } = request.params;
  const notes = joinNotes(tables, focus, Boolean(question));
  return format === 'text' ? fittingNotes(notes, budget) : notes;
}
