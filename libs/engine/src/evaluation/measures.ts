// How a text reply is scored against a question's reference query.

/** The columns that a query reads, by table. */
export type Needs = Record<string, string[]>;

export interface Measures {
  /** The reply shows every table and column that is needed. */
  enough: boolean;
  /** Every needed table is among the first ten that the reply lists. */
  topTen: boolean;
  /** Every needed table is described, and not only outlined. */
  inFull: boolean;
  isGuess: boolean;
  /** One for each needed table that fails a measure. */
  shortfalls: Shortfall[];
}

export interface Shortfall {
  table: string;
  /** Counted from 1. Undefined if the reply lists none of its columns. */
  place: number | undefined;
  missingColumns: string[];
}

export const TOP = 10;

const QUOTED = '"(?:[^"]|"")+"|`(?:[^`]|``)+`';
const TABLE_LINE = new RegExp(String.raw`^((?:${QUOTED}|[^\s:"\x60])+)(?: \([^)]*\))?: (.*)`);
const WORD = new RegExp(String.raw`${QUOTED}|[^\s,(){}]+`, 'g');
/** Comments, values and the targets of keys, in which a column's name does not count as shown. */
const ASIDE = new RegExp(String.raw`(${QUOTED})|/\*.*?\*/|'(?:[^']|'')*'|->\S+| -- .*`, 'g');

const unquoted = (name: string): string =>
  name.replace(new RegExp(QUOTED, 'g'), (part) =>
    part.slice(1, -1).replaceAll(part[0]!.repeat(2), part[0]!),
  );

/** The tables that a text reply lists under `schema` and `outline`, in its order, with their columns. */
export function tablesShown(text: string): Map<string, { hint: string; columns: Set<string> }> {
  const shown = new Map<string, { hint: string; columns: Set<string> }>();
  let hint = '';
  for (const line of text.split('\n')) {
    hint = /^## (\w+)/.exec(line)?.[1] ?? hint;
    const [, name, columns = ''] = TABLE_LINE.exec(line) ?? [];
    if (!name || !['schema', 'outline'].includes(hint)) continue;
    const words =
      columns.replace(ASIDE, (_aside, quoted?: string) => quoted ?? ' ').match(WORD) ?? [];
    shown.set(unquoted(name), { hint, columns: new Set(words.map(unquoted)) });
  }
  return shown;
}

export function measure(text: string, needs: Needs): Measures {
  const shown = tablesShown(text);
  const order = [...shown.keys()];
  const tables = Object.entries(needs).map(([table, columns]): Shortfall => ({
    table,
    place: order.indexOf(table) + 1 || undefined,
    missingColumns: columns.filter((column) => !shown.get(table)?.columns.has(column)),
  }));
  const isShown = ({ place, missingColumns }: Shortfall): boolean =>
    place !== undefined && missingColumns.length === 0;
  const isNearTop = ({ place = Infinity }: Shortfall): boolean => place <= TOP;
  return {
    enough: tables.every(isShown),
    topTen: tables.every(isNearTop),
    inFull: tables.every(({ table }) => shown.get(table)?.hint === 'schema'),
    isGuess: /\bis a guess\b/.test(text),
    shortfalls: tables.filter((table) => !isShown(table) || !isNearTop(table)),
  };
}
