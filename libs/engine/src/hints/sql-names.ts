import type { Table } from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { oneLine } from '@hintgate/text/clip';

/** A name that a model can paste into SQL. Its source knows the dialect's quotes and keywords. */
export const sqlName = ({ name, sql_name }: Pick<Table, 'name' | 'sql_name'>): string =>
  oneLine(sql_name ?? name);

/** What is no column's name, such as an index's expression, stays as it is. */
export const columnName = (table: Table | undefined, name: string): string =>
  sqlName(table?.columns.find((column) => column.name === name) ?? { name });

export const tableName = (index: TableIndex, name: string): string =>
  sqlName(index.find(name) ?? { name });
