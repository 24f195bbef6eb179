// What someone who knows such databases sees in a table before any question is asked.
import type { ColumnProfile, Table, TableProfile } from '@hintgate/protocol';
import { stemOf } from '../../terms';
import { isMachineryColumn, marksMachinery } from '../../words/lexicon';
import type { TRAIT } from '../weights';
import { titleOf, wordsIn } from './namespaces';
import type { Node } from './node';

export type Traits = Record<keyof typeof TRAIT, number>;

/** Past this many, more rows make a table no likelier: the longest tables are often logs and lists of places. */
const MANY_ROWS = 30;
const AMOUNT_TYPE = /dec|numeric|money|double|real|float/i;
/** Paths, class names, permission codes, markup and the like: text that a program wrote for itself. */
const MACHINE_TEXT = /^\S*(?:[a-z][_:/.][a-z]|[a-z][A-Z][a-z]|[A-Z]_[A-Z])\S*$|^[{[</]|\$\{|::/;

export const isEmpty = ({ profile }: Node): boolean =>
  profile !== undefined && profile.complete && profile.rowsRead === 0;

const shareOf = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / (items.length || 1);

function machineTextIn({ values }: TableProfile): number {
  const shares = values.map((column) => shareOf(column.values, (one) => MACHINE_TEXT.test(one)));
  return shares.filter((share) => share > 0.5).length / (shares.length + 1);
}

function isAmount({ column, holds }: ColumnProfile, { columns }: Table): boolean {
  const type = columns.find(({ name }) => name === column)?.type ?? '';
  return holds === 'numbers' || (holds === 'integers' && AMOUNT_TYPE.test(type));
}

/** Whether the name, or a short comment, calls it a menu, a setting, a log or the like. */
function isNamedAsMachinery({ own, table }: Node): boolean {
  return [...own, ...wordsIn(titleOf(table) ?? '')].some(marksMachinery);
}

const countInUse = (nodes: Node[]): number => new Set(nodes.filter((node) => !isEmpty(node))).size;

/** The traits of a table in a database that has rows. One that was not read gets usual contents. */
export function traitsOf(node: Node): Traits {
  const { table, profile, edges, header } = node;
  const read = profile?.rowsRead ? profile : undefined;
  const filled = read?.columns.filter((column) => column.filled > 0) ?? [];
  const children = edges.filter(({ key }) => key.parent === node).map(({ to }) => to);
  const parents = edges.filter(({ key }) => key.child === node).map(({ to }) => to);
  const amounts = filled.filter((column) => isAmount(column, table));
  return {
    empty: Number(isEmpty(node)),
    rows: Math.log(
      Math.min(read?.rowsRead ?? (profile?.rowEstimate || MANY_ROWS), MANY_ROWS) / MANY_ROWS,
    ),
    children: Math.log1p(countInUse(children)),
    parents: Math.log1p(countInUse(parents)),
    width: Math.log(Math.max(2, read ? filled.length : table.columns.length) / 8),
    amounts: Math.min(1, amounts.length),
    dates: Math.min(1, filled.filter(({ holds }) => holds === 'dates').length),
    part: Number(header !== undefined),
    machineText: read ? machineTextIn(read) : 0,
    machineryName: Number(!header && isNamedAsMachinery(node)),
    machineryColumns: shareOf(table.columns, ({ name }) =>
      wordsIn(name).some((word) => isMachineryColumn(stemOf(word))),
    ),
  };
}
