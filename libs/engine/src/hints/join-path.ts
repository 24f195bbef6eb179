import type { Join } from '@hintgate/relevance/tables/selection';
import type { Focus } from '../database/focus';
import { columnName, tableName } from './sql-names';

const JOINS_STATED = 12;

function joinText(join: Join, focus: Focus): string {
  const { from, to, inferred } = join;
  const { index } = focus.databaseOf(join).snapshot.indexed;
  const side = ({ table, columns }: Join['from'], at: number): string =>
    `${tableName(index, table)}.${columnName(index.find(table), columns[at] ?? '')}`;
  const pairs = from.columns.map((_column, at) => `${side(from, at)} = ${side(to, at)}`);
  return `${pairs.join(' AND ')}${inferred ? ' (inferred)' : ''}`;
}

/** The lines that say how to join the tables that a request is about. */
export function joinNotes(focus: Focus, hasQuestion: boolean): string[] {
  const { tables, joins } = focus;
  // Each table's line shows its declared keys, so only those on a question's path are repeated.
  const onPath = ({ source, from, to }: Join): boolean =>
    !tables.some(
      ({ spare, table: { name }, source: own }) =>
        spare && own === source && (name === from.table || name === to.table),
    );
  const path = joins.filter((join) => join.inferred || (hasQuestion && onPath(join)));
  if (path.length === 0) return [];
  const more = path.length > JOINS_STATED ? `; +${path.length - JOINS_STATED} more` : '';
  return [
    `Join path: ${path
      .slice(0, JOINS_STATED)
      .map((join) => joinText(join, focus))
      .join('; ')}${more}`,
  ];
}
