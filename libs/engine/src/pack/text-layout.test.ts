import type { Table } from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { outlineItem } from '../hints/outline-forms';
import { tableItem } from '../hints/table-forms';
import { joined } from './pack';
import { textLayout } from './text-layout';

const table: Table = {
  name: 'Sales  (old): all',
  sql_name: '"Sales  (old): all"',
  kind: 'table',
  columns: [{ name: 'a\nb', sql_name: '"a\nb"', type: 'int' }],
  primary_key: [],
  foreign_keys: [],
  indexes: [],
};

test("with several databases, a table's line still starts with its exact name", () => {
  const items = [
    tableItem(table, {
      source: 'shop',
      index: new TableIndex([table]),
      stored: { version: '', index: new ValueIndex() },
      rows: 2,
      brief: true,
      relevant: [],
      matches: [],
    }),
    outlineItem(table, { source: 'crm', isEmpty: false }),
  ];
  const part: any = { name: 'schema', items, report: { status: 'ok' } };
  const forms = items.map(({ forms: [form] }) => form!);
  const lines = textLayout.piecesOf([{ part, forms, omitted: 0, shortened: 0 }]);
  expect(joined(lines, textLayout).split('\n')).toEqual([
    '## schema (shop, crm)',
    '"Sales  (old): all" (in shop, ~2 rows): "a\\u000ab" int',
    '"Sales  (old): all" (in crm): "a\\u000ab"',
  ]);
});
