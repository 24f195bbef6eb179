import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import type { Focus } from '../database/focus';

/** A reply calls itself a guess if its tables in full are less likely than this to be all that is needed. */
const SURE = 0.6;
/** Tables further down than this have too little chance to count. */
const OTHERS_COUNTED = 200;

const REMEDY = 'To get any table in full, ask again with table_name.';

export const matchesNothing = ({ tables }: Focus, question: string | undefined): boolean =>
  Boolean(question) && tables[0]?.role === 'overview';

/** The chance that the question needs some of the described tables, and no other. */
function surenessOf(focus: Focus, described: ChosenTable[]): number {
  const inFull = new Set(described.map(({ table }) => table));
  // A table that is less likely than all of them is none of them.
  const least = described.reduce((lowest, { chance }) => Math.min(lowest, chance), Infinity);
  const others = focus
    .others(OTHERS_COUNTED)
    .concat(focus.tables)
    .filter(({ table, chance }) => chance < least || !inFull.has(table));
  const noneOf = (tables: { chance: number }[]): number =>
    tables.reduce((product, { chance }) => product * (1 - chance), 1);
  const someDescribed = 1 - noneOf(described);
  const noOther = noneOf(others);
  // Every question needs some table, so the case that it needs none is left out.
  return (someDescribed * noOther) / (1 - (1 - someDescribed) * noOther);
}

/** Says whether the tables that a question chose are a guess, and how to get another. */
export function surenessNote(
  focus: Focus,
  described: ChosenTable[],
  question: string | undefined,
): string | undefined {
  if (matchesNothing(focus, question))
    return `[No table matches the question, so this overview is a guess. ${REMEDY}]`;
  const isChosenByQuestion = Boolean(question) && focus.tables[0]?.role !== 'pinned';
  if (!isChosenByQuestion || described.length === focus.tableCount) return undefined;
  if (focus.databases.some(({ ranking }) => !ranking.isWhole))
    return `[This is a guess, since the database's contents are still being read. ${REMEDY}]`;
  if (focus.isVague)
    return `[This is a guess: these tables are only like the question in meaning. ${REMEDY}]`;
  return surenessOf(focus, described) < SURE
    ? `[This is a guess: the answer may need other tables than those in full. ${REMEDY}]`
    : `[${REMEDY}]`;
}
