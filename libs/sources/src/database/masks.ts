import type { Dialect, Json, Rows, Table } from '@hintgate/protocol';
import { maskValue } from '@hintgate/masking/mask';
import { isSensitive, kindOfName } from '@hintgate/masking/mask-names';
import { originsIn } from '@hintgate/masking/mask-origins';
import type { Visibility } from './visibility';

/** In a table of settings or attributes, what a value is stands in another column of its row. */
const VALUE_COLUMN = /(?:value|(?<![a-z])val|^v|^data|^content|值)$/i;
const LABEL_COLUMN =
  /(?:key|name|code|setting|option|param|parameter|property|attribute|field|type|kind|^k|^id|[键鍵名称稱项項型])$/i;

const tells = (name: Json | undefined): name is string =>
  typeof name === 'string' && isSensitive(kindOfName(name));

/** How the cells of one column are masked. */
export interface ColumnMask {
  /** By the column's name, by the columns that it is computed from, and by its form. */
  cell(value: Json): Json;
  /** The names that a row gives to its cell, where they are sensitive. */
  labelsIn(row: Json[]): string[];
}

const UNMASKED: ColumnMask = { cell: (value) => value, labelsIn: () => [] };

export const maskedAs = (names: string[], value: Json): Json =>
  names.reduce((masked, name) => maskValue(name, masked), value);

export function masksOf(
  table: Table,
  columns: Rows['columns'],
  visibility: Visibility,
  dialect: Dialect,
): ColumnMask[] {
  const inView = table.kind.endsWith('view') ? originsIn(table.ddl ?? '', dialect) : undefined;
  const originsOf = (name: string): string[] => {
    const generated = table.columns.find((column) => column.name === name)?.generated;
    const origins = generated ? originsIn(`(${generated}\n) AS _`, dialect)('_') : inView?.(name);
    return origins?.filter((origin) => tells(origin) && visibility.masks(table.name, origin)) ?? [];
  };
  const labels = columns.flatMap(({ name }, at) => (LABEL_COLUMN.test(name) ? at : []));
  return columns.map(({ name }) => {
    if (!visibility.masks(table.name, name)) return UNMASKED;
    const names = [name, ...originsOf(name)];
    const own = VALUE_COLUMN.test(name) ? labels : [];
    return {
      cell: (value) => maskedAs(names, value),
      labelsIn: (row) => own.map((at) => row[at]).filter(tells),
    };
  });
}
