import type { Section } from '@hintgate/protocol';
import { mapPaced } from '@hintgate/text/pace';
import type { Focus } from '../database/focus';
import type { Hint } from '../hint';
import { valueOf } from '../outcome';
import { derivedStep, type StepContext } from '../plan-step';
import { joinNotes } from './join-path';
import { tableItem } from './table-forms';

/** No table's line takes fewer tokens, so no more than this many can fit a budget. */
const LEAST_TOKENS = { text: 5, json: 25 };

export const schemaHint: Hint = {
  name: 'schema',
  description: 'Tables, columns, types, keys and joins',
  weight: 3,
  remedy: 'narrow with question or table_name',
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: () => true,
  plan: ({ focus }) =>
    derivedStep({
      id: 'schema',
      needs: [focus],
      callsSource: true,
      run: ([focused], context) => describe(valueOf(focused), context),
    }),
};

async function describe(focus: Focus, context: StepContext): Promise<Section> {
  const { params } = context.request;
  const tables = focus.tables.slice(0, Math.ceil(params.max_tokens / LEAST_TOKENS[params.format]));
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
  const items = await mapPaced(tables, (chosen) => {
    const { source, table, role } = chosen;
    const database = focus.databaseOf(chosen);
    const named = role === 'pinned' && params.table_name !== undefined;
    return tableItem(table, {
      source,
      index: database.ranking.index,
      stored: database.values,
      rows: estimates[focus.databases.indexOf(database)]?.get(table) ?? null,
      brief: (asked && !named) || role === 'neighbour',
      matches: chosen.values,
      relevant: chosen.columns,
    });
  });
  return {
    items,
    omitted: focus.tables.length - tables.length,
    notes: notesOn(focus, Boolean(params.question)),
    failure: focus.failure,
  };
}

function notesOn(focus: Focus, hasQuestion: boolean): string[] | undefined {
  if (focus.tables[0]?.role === 'overview') {
    return hasQuestion ? ['No table matches the question, so this is an overview.'] : undefined;
  }
  const notes = joinNotes(focus, hasQuestion);
  return notes.length > 0 ? notes : undefined;
}
