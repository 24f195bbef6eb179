import { invalidParams, type Dialect, type Table } from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { readStatement } from '@hintgate/sql/read-statement';
import {
  nameInStatement,
  type ColumnReference,
  type Select,
  type TableReference,
} from '@hintgate/sql/statement';
import { didYouMean } from '@hintgate/text/nearest';
import type { Needs } from './measures';

const same = (a: string | undefined, b: string): boolean => a?.toLowerCase() === b.toLowerCase();

/** The tables and columns that a query names. A star names none. It throws if a table is unknown. */
export function needsOf(
  sql: string,
  index: TableIndex,
  tableNames: string[],
  dialect: Dialect,
): Needs {
  const statement = readStatement(sql, dialect);
  const stored = new Map<TableReference, Table>();
  for (const reference of statement.tables) {
    if (reference.kind !== 'table') continue;
    const name = reference.path.join('.');
    const table = index.find(name);
    if (!table)
      throw invalidParams(
        'unknown_table',
        `There is no table "${name}".${didYouMean(name, tableNames)}`,
      );
    stored.set(reference, table);
  }
  const needs = new Map([...stored.values()].map(({ name }) => [name, new Set<string>()]));

  /** A name belongs to the innermost select that can supply it. */
  function note(column: ColumnReference, select: Select | undefined): void {
    if (!select) return;
    const { qualifier, name } = column;
    const candidates = select.tables.filter(
      (one) => qualifier.length === 0 || same(nameInStatement(one), qualifier.at(-1)!),
    );
    let isFound = false;
    for (const reference of candidates) {
      const table = stored.get(reference);
      const own = table?.columns.find((one) => same(one.name, name));
      if (own) needs.get(table!.name)!.add(own.name);
      // What a subquery or a common table gives is noted where that reads it.
      isFound ||= own !== undefined || !table;
    }
    if (!isFound) note(column, select.outer);
  }
  for (const column of statement.columns) note(column, column.select);
  return Object.fromEntries([...needs].map(([table, columns]) => [table, [...columns]]));
}
