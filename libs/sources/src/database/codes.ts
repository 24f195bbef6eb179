import type { Code, Json, Lookup, Rows, Table } from '@hintgate/protocol';
import type { ColumnCells } from './column-cells';
import { isBlobDescription } from './rows';

const MOST_CODES = 16;
const CODE_CHARS = 20;
const LABEL_CHARS = 80;
/** A table that holds many lists of codes may have more rows than one that holds a single list. */
const LOOKUP = { columns: 20, rows: 300, sharedRows: 2000, columnsOfEachUse: 3 };

/** The names of a column that holds a row's words, likeliest first. */
const LABEL_NAMES = [
  /label|libell|meaning|caption|display|标签|含义/i,
  /name|title|^(?:nom|nombre|nome|bezeichnung)$|名称/i,
  /value|text|值/i,
  /desc|描述|说明/i,
];
const CODE_NAME = /(?:code|cd|key|value|val|编码|代码|值)$/i;
const LIST_NAME =
  /(?:type|kind|group|category|class|domain|list|set|enum|dict|field|column|table|code)_?(?:name|code|key|id)?$|类型|类别|分组/i;

const isCode = (cell: Json, chars: number): cell is Code =>
  Number.isInteger(cell) ||
  (typeof cell === 'string' && cell.length <= chars && !isBlobDescription(cell));

const inOrder = (a: Code, b: Code): number => Number(a) - Number(b) || (a < b ? -1 : 1);

/** The distinct values of a column, if they are few, could all be codes, and may all be shown. */
export function codesIn(column: ColumnCells): Code[] | undefined {
  if (column.filled === 0 || column.counts.size > MOST_CODES) return undefined;
  const cells = [...column.counts.keys()];
  const areCodes = cells.every((cell) => isCode(cell, CODE_CHARS));
  return areCodes && !column.hasMasked ? cells.sort(inOrder) : undefined;
}

type Cells = Lookup['codes'][number];

const distinctIn = ([, cells]: Cells): number =>
  new Set(cells.filter((cell) => cell !== null && cell !== '')).size;

const isWorded = ([, cells]: Cells): boolean =>
  cells.filter((cell) => typeof cell === 'string' && /\p{L}/u.test(cell)).length * 2 > cells.length;

/** Words that mostly differ from row to row, in the column whose name best says that they are a label. */
function labelAmong(columns: Cells[], table: Table): Cells | undefined {
  const worded = columns.filter(
    (column) => isWorded(column) && distinctIn(column) * 3 > column[1].length,
  );
  const others = worded.filter(([name]) => !table.primary_key.includes(name));
  for (const pattern of LABEL_NAMES) {
    const label = others.find(([name]) => pattern.test(name));
    if (label) return label;
  }
  return others.length === 1 ? others[0] : undefined;
}

/** What a table that was read whole would tell of its codes. A column with any masked cell is left out. */
export function lookupIn(table: Table, scanned: Rows, tallies: ColumnCells[]): Lookup | undefined {
  const { columns, rows, truncated } = scanned;
  if (truncated || rows.length === 0) return undefined;
  if (rows.length > LOOKUP.sharedRows || columns.length > LOOKUP.columns) return undefined;
  const shown = columns.flatMap(({ name }, at): Cells[] => {
    const cells = rows
      .map((row) => row[at] ?? null)
      .map((cell) => (isCode(cell, LABEL_CHARS) ? cell : null));
    return tallies[at]!.hasMasked ? [] : [[name, cells]];
  });
  const label = labelAmong(shown, table);
  if (!label) return undefined;

  const others = shown.filter((column) => column !== label && distinctIn(column) > 0);
  const isKey = ([name]: Cells): boolean => table.primary_key.includes(name);
  const lists = others
    .filter((column) => LIST_NAME.test(column[0]) || isKey(column))
    .filter((column) => distinctIn(column) * 1.5 <= rows.length)
    .slice(0, LOOKUP.columnsOfEachUse);
  if (lists.length === 0 && rows.length > LOOKUP.rows) return undefined;
  // Where a row has both a code of its own and a key, a list is kept by the code.
  const codes = [
    ...others.filter((column) => !isKey(column) && CODE_NAME.test(column[0])).slice(0, 2),
    ...others.filter(isKey).slice(0, LOOKUP.columnsOfEachUse),
  ];
  if (table.primary_key.length === 0)
    codes.push(...others.filter(([name]) => /id$/i.test(name)).slice(0, 1));
  if (codes.length === 0) return undefined;
  return { labels: label[1].map((cell) => (cell === null ? null : String(cell))), codes, lists };
}
