import type { Rows } from '@hintgate/protocol';

// Statements of one shape come in runs, and for a few rows their columns are most of the reply.
// A reader leaves them out when they are those of its last rows, and the pool puts them back.

const asRows = (result: unknown): Partial<Rows> | undefined =>
  (result as Partial<Rows> | null)?.rows ? (result as Partial<Rows>) : undefined;

export function columnRemover(): (result: unknown) => void {
  let last: Rows['columns'] = [];
  return (result) => {
    const rows = asRows(result);
    if (!rows?.columns) return;
    const { columns } = rows;
    const isRepeat =
      columns.length === last.length &&
      columns.every(({ name, type }, at) => name === last[at]?.name && type === last[at].type);
    last = columns;
    if (isRepeat) rows.columns = undefined;
  };
}

export function columnRestorer(): (result: unknown) => void {
  let last: Rows['columns'] = [];
  return (result) => {
    const rows = asRows(result);
    if (rows) last = rows.columns ??= last;
  };
}
