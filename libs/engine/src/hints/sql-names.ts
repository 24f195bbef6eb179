import type { Table } from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { oneLine } from '@hintgate/text/clip';

/** A name that a model can paste into SQL. Its source knows the dialect's quotes and keywords. */
export const sqlName = ({ name, sql_name }: Pick<Table, 'name' | 'sql_name'>): string =>
  oneLine(sql_name ?? name);

/** Text that names no column of the table, such as an index's expression, is returned as it is. */
export const columnName = (table: Table | undefined, name: string): string =>
  sqlName(table?.columns.find((column) => column.name === name) ?? { name });

export const tableName = (index: TableIndex, name: string): string =>
  sqlName(index.find(name) ?? { name });
