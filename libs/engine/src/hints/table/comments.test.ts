import type { Table } from '@hintgate/protocol';
import { explainsCodes, tellingComment } from './comments';

const table: Table = {
  name: 'sales_order',
  kind: 'table',
  comment: '销售单表',
  columns: [],
  primary_key: ['id'],
  foreign_keys: [{ columns: ['buyer'], table: 'Customer', references: ['CustomerID'] }],
  indexes: [],
};
const kept = (name: string, comment: string) => tellingComment({ name, type: '', comment }, table);

test.each([
  ['id', 'Primary key.'],
  ['id', 'Primary key for SalesOrder records.'],
  ['id', '销售单ID'],
  ['id', '自增主键'],
  ['buyer', 'Foreign key to Customer.CustomerID.'],
  ['ShipDate', 'The ship date of the order'],
  ['create_time', '创建时间'],
  ['is_del', '是否删除'],
  ['user_id', '用户id'],
])('on %s, "%s" is dropped', (name, comment) => expect(kept(name, comment)).toBeUndefined());

test.each([
  ['total', 'Total in cents'],
  ['discount', 'Discount %'],
  ['paid', 'Not paid'],
  ['code', 'Unique code'],
  ['create_time', '充值时间'],
  ['shop_name', '订单名称'],
  ['is_del', '是否删除 0否 1是'],
  ['buyer', 'The customer who pays, not the one who receives'],
])('on %s, "%s" is kept', (name, comment) => expect(kept(name, comment)).toBe(comment));

test.each([
  ['1 = In process; 2 = Approved', true],
  ['状态（0：待发货；1：待收货）', true],
  ['0未退款 1申请中', true],
  ['M = Married, S = Single', true],
  ['express 发货，send 送货', true],
  ['At most 32 characters', false],
  ['Note: as it was typed', false],
])('whether "%s" explains codes: %s', (comment, expected) =>
  expect(explainsCodes(comment, ['express'])).toBe(expected),
);
