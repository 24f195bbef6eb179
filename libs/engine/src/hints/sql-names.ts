import type { Dialect, Table } from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { sqlTokens } from '@hintgate/sql/tokens';
import { escapeControls } from '@hintgate/text/clip';
import { oncePer } from '@hintgate/text/once-per';

/** A name that a model can paste into SQL. Its source knows the dialect's quotes and keywords. */
export const sqlName = oncePer(({ name, sql_name }: Pick<Table, 'name' | 'sql_name'>): string =>
  escapeControls(sql_name ?? name),
);

/** Text that names no column of the table, such as an index's expression, is returned as it is. */
export const columnName = (table: Table | undefined, name: string): string =>
  sqlName(table?.columns.find((column) => column.name === name) ?? { name });

export const tableName = (index: TableIndex, name: string): string =>
  sqlName(index.find(name) ?? { name });

/** SQL on one line. A line comment would swallow the rest of it, so comments go. */
export function sqlOnOneLine(sql: string, dialect: Dialect): string {
  let text = '';
  let end = 0;
  for (const token of sqlTokens(sql, dialect)) {
    if (token.kind === 'comment') continue;
    text +=
      (text && token.start > end ? ' ' : '') + token.text.replace(/[\n\r\u0085\u2028\u2029]/g, ' ');
    end = token.start + token.text.length;
  }
  return escapeControls(text);
}
