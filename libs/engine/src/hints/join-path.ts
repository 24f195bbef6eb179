import {
  type Join,
  type JoinPath,
  joinPathAmong,
} from '@hintgate/relevance/tables/joins/join-path';
import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { countTokensByWord } from '@hintgate/text/word-tokens';
import type { Focus } from '../database/focus';
import { memoize } from '../memoize';
import { columnName, tableName } from './sql-names';

const MOST_ROLES = 4;
const MOST_OTHERS = 4;
/** The share of the budget that the lines about joins may take. */
const NOTES_SHARE = 0.25;
const CUT = '[more on joins omitted to fit]';

/** Keys that differ only in their own column read `issues.(author_id or assignee_id) = users.id`. */
const condition = memoize(({ from, to, keys }: Join, { index }: { index: TableIndex }): string => {
  const [child, parent] = [tableName(index, from), tableName(index, to)];
  const own = (column: string): string => columnName(index.find(from), column);
  const shown = keys.slice(0, MOST_ROLES);
  const targets = new Set(shown.map(({ references }) => references.join()));
  const alike = targets.size === 1 ? [shown] : shown.map((key) => [key]);
  const conditions = alike.map((group) =>
    group[0]!.references.map((reference, at) => {
      const columns = [...new Set(group.map(({ columns }) => own(columns[at] ?? '')))];
      const side = columns.length > 1 ? `(${columns.join(' or ')})` : columns[0];
      return `${child}.${side} = ${parent}.${columnName(index.find(to), reference)}`;
    }),
  );
  return conditions.map((pairs) => pairs.join(' AND ')).join(' or ');
});

const isInferred = ({ keys }: Join): boolean => keys.some(({ inferred }) => inferred);

function routeText(joins: Join[], separator: string, index: TableIndex): string {
  const conditions = joins.map((join) => condition(join, { index }));
  if (joins.length > 1 && joins.every(isInferred))
    return `${conditions.join(separator)} (all inferred)`;
  return conditions
    .map((text, at) => (isInferred(joins[at]!) ? `${text} (inferred)` : text))
    .join(separator);
}

const line = (label: string, parts: string[]): string[] =>
  parts.some(Boolean) ? [`${label}: ${parts.join('; ')}`] : [];

function notesOn(path: JoinPath, index: TableIndex): string[] {
  const { joins, choices, repeated, polymorphic, apart, others } = path;
  const named = (table: string): string => tableName(index, table);
  const factor = (tables: string[]): string => tables.map(named).join(' or ');
  return [
    ...line('Join path', [routeText(joins, '; ', index)]),
    ...choices.flatMap((routes, at) =>
      line(
        at === 0 && joins.length === 0 ? 'Join path, one of' : 'And one of',
        routes.map((route, place) => `(${place + 1}) ${routeText(route, ', ', index)}`),
      ),
    ),
    ...line(
      'Joins multiply rows',
      repeated.map(({ table, by }) => `${named(table)} repeats per ${by.map(factor).join(' × ')}`),
    ),
    ...line(
      'Keys to several tables',
      polymorphic.map(({ table, column, kind }) => {
        const [key, by] = [column, kind].map((name) => columnName(index.find(table), name));
        return `${named(table)}.${key}, by ${by}`;
      }),
    ),
    ...line('No known join to', [apart.map(named).join(', ')]),
    ...line(
      'Other joins (inferred)',
      others.slice(0, MOST_OTHERS).map((join) => condition(join, { index })),
    ),
  ];
}

/** The lines that fit their share of a small budget. The first stays, and a cut is said. */
export function fittingNotes(notes: string[], budget: number): string[] {
  let left = NOTES_SHARE * budget;
  // No character takes more than three tokens, so most notes need no counting.
  if (notes.length < 2 || 3 * notes.join('').length <= left) return notes;
  const fitting = notes.filter((note, at) => {
    const tokens = countTokensByWord(note);
    if (at > 0 && tokens > left) return false;
    left -= tokens;
    return true;
  });
  return fitting.length === notes.length ? notes : [...fitting, CUT];
}

const notesFor = memoize(
  (path: JoinPath, { index, hasQuestion }: { index: TableIndex; hasQuestion: boolean }): string[] =>
    // Tables that are only listed side by side need have nothing to do with each other.
    notesOn(hasQuestion ? path : { ...path, apart: [] }, index),
);

/** The lines that say how to join these tables. */
export function joinNotes(
  tables: ChosenTable[],
  { databases }: Focus,
  hasQuestion: boolean,
): string[] {
  const notes: string[] = [];
  for (const { snapshot, ranking, history } of databases) {
    const { index } = ranking;
    const path = joinPathAmong(tables, { name: snapshot.name, index, usage: history.usage });
    notes.push(...notesFor(path, { index, hasQuestion }));
  }
  return notes;
}
