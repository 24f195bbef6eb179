import type { JoinView, TableSummary } from '@hintgate/protocol';

export interface Box {
  table: string;
  detail?: string;
  isChosen?: boolean;
}

/** Tables in columns from left to right. A join leads from a box to one in a later column, if it can. */
export interface Drawing {
  columns: Box[][];
  lines: { from: Box; to: Box; join: JoinView }[];
}

/** More than these make a tangle. */
const MOST = { tables: 14, onEachSide: 12 };

export function joinText({ table, columns, parent, references }: JoinView): string {
  return columns.map((name, at) => `${table}.${name} = ${parent}.${references[at]}`).join(' AND ');
}

/** A table between those that point to it and those that it points to, which are given best first. */
export function around(table: string, joins: JoinView[]): Drawing {
  const centre = { table, isChosen: true };
  const lines: Drawing['lines'] = [];
  const side = (near: 'table' | 'parent', far: 'table' | 'parent'): Box[] => {
    // A table that points to itself is drawn again among its parents.
    const own = joins.filter(
      (join) => join[near] === table && (near === 'table' || join.table !== table),
    );
    return [...new Set(own.map((join) => join[far]))].slice(0, MOST.onEachSide).map((name) => {
      const between = own.filter((join) => join[far] === name);
      const box = { table: name, detail: between.flatMap(({ columns }) => columns).join(', ') };
      const [from, to] = near === 'table' ? [centre, box] : [box, centre];
      lines.push(...between.map((join) => ({ from, to, join })));
      return box;
    });
  };
  const columns = [side('parent', 'table'), [centre], side('table', 'parent')];
  return { columns: columns.filter(({ length }) => length > 0), lines };
}

/** Each table stands one column before the nearest of those that it points to. A circle is cut. */
function inColumns(boxes: Box[], lines: Drawing['lines']): Box[][] {
  const depths = new Map<Box, number>();
  const depthOf = (box: Box): number => {
    if (!depths.has(box)) {
      depths.set(box, -1);
      const parents = lines.filter(({ from }) => from === box).map(({ to }) => depthOf(to));
      depths.set(box, Math.max(-1, ...parents) + 1);
    }
    return depths.get(box)!;
  };
  boxes.forEach(depthOf);
  // A table that points nowhere moves up to those that point to it, which keeps lines short.
  for (const box of boxes.filter((one) => depthOf(one) === 0)) {
    const children = lines.filter(({ to }) => to === box).map(({ from }) => depthOf(from));
    if (children.length > 0) depths.set(box, Math.max(0, Math.min(...children) - 1));
  }
  const heights = new Map<Box, number>();
  const heightOf = (box: Box): number => {
    const placed = lines.flatMap(({ from, to }) => (from === box ? (heights.get(to) ?? []) : []));
    return placed.reduce((sum, height) => sum + height, 0) / (placed.length || 1);
  };
  const columns: Box[][] = [];
  for (let depth = 0; depth <= Math.max(...depths.values()); depth++) {
    const column = boxes.filter((box) => depthOf(box) === depth);
    column.sort((a, b) => heightOf(a) - heightOf(b));
    column.forEach((box, at) => heights.set(box, at - (column.length - 1) / 2));
    if (column.length > 0) columns.unshift(column);
  }
  return columns;
}

/** The tables with the most joins among these, and the joins between them. Empty tables come last. */
export function mostJoined(tables: TableSummary[], joins: JoinView[]): Drawing {
  const weights = new Map(tables.map(({ name, rows }) => [name, rows === 0 ? 0.01 : 1]));
  const among = joins.filter(
    ({ table, parent }) => table !== parent && weights.has(table) && weights.has(parent),
  );
  const scores = new Map<string, number>();
  for (const { table, parent } of among) {
    const weight = weights.get(table)! * weights.get(parent)!;
    for (const name of [table, parent]) scores.set(name, (scores.get(name) ?? 0) + weight);
  }
  // Tables come in by their joins, so that none stands alone as if it had none.
  const weakerEnd = ({ table, parent }: JoinView): number =>
    Math.min(scores.get(table)!, scores.get(parent)!);
  const boxes = new Map<string, Box>();
  for (const { table, parent } of among.toSorted((a, b) => weakerEnd(b) - weakerEnd(a))) {
    const fresh = [table, parent].filter((name) => !boxes.has(name));
    if (boxes.size + fresh.length > MOST.tables) continue;
    for (const name of fresh) boxes.set(name, { table: name });
  }
  const lines = among.flatMap((join) => {
    const [from, to] = [boxes.get(join.table), boxes.get(join.parent)];
    return from && to ? { from, to, join } : [];
  });
  return { columns: inColumns([...boxes.values()], lines), lines };
}
