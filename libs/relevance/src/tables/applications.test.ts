import { chosenFor, filledSourceOf, select } from '../testing/sources';
import { TableIndex } from './table-index';

const SHOP = `
app_voucher: id, amount, starts_at
app_voucher_use: id, voucher_id>app_voucher, used_at, sale_id>app_sale
app_menu: id, title=Voucher|Sale|Buyer, url=/admin/voucher|/admin/sale|/admin/buyer, icon
app_team: id, name=Sales|Support
app_buyer: id, city=Lyon|Oslo, joined_at
app_sale: id, buyer_id>app_buyer, total, sold_at, status
app_saledet: id, sale_id>app_sale, ware_id>app_ware, qty
app_sale_setting: id, minutes
app_ware: id, cost, added_at
app_ware_lang: id, ware_id>app_ware, lang_id, name
app_sale_dispute: id, sale_id>app_sale
app_giftwrap: id, colour`;
const shop = filledSourceOf(SHOP, { app_sale_dispute: 0, app_giftwrap: 0 });
const order = (question: string) => {
  const { tables, others } = select(shop, { question });
  return [...tables, ...others(100)].map(({ table }) => table.name);
};

test('a menu that stores a word does not beat the table of that name', () => {
  expect(order('How often is each voucher used?').slice(0, 2).sort()).toEqual([
    'app_voucher',
    'app_voucher_use',
  ]);
  expect(chosenFor(shop, 'How often is each voucher used?')).not.toContain('app_menu');
});

test('a common word is not taken for the row that has it as a name', () => {
  expect(order('sales by month')[0]).toBe('app_sale');
  expect(chosenFor(shop, 'Who is in the Support team?')[0]).toBe('app_team');
});

test('tables with no rows come last, unless the question names one', () => {
  expect(order('buyers in Lyon').slice(-2).sort()).toEqual(['app_giftwrap', 'app_sale_dispute']);
  expect(order('List the sale disputes of buyers in Lyon')[0]).toBe('app_sale_dispute');
  expect(order('How many giftwraps are there?')[0]).toBe('app_giftwrap');
});

test('a table that is given by its whole name comes first', () => {
  expect(order('sales and buyers in app_menu')[0]).toBe('app_menu');
});

test('the side table that has the names comes with its main table', () => {
  expect(chosenFor(shop, 'wares by cost').slice(0, 2)).toEqual(['app_ware', 'app_ware_lang']);
});

test('lines know their header, though the name is run together', () => {
  const { nodeOf } = shop.index.graph;
  expect(nodeOf.get('app_saledet')!.header).toBe(nodeOf.get('app_sale'));
  expect(nodeOf.get('app_sale_dispute')!.header).toBeUndefined();
});

test('a question that matches nothing gets business tables before menus and settings', () => {
  const names = order('xyzzy');
  expect(names[0]).toBe('app_sale');
  expect(names.indexOf('app_menu')).toBeGreaterThan(names.indexOf('app_ware'));
});

test('a view that only renames a table ranks below one that computes something', () => {
  const [buyers] = shop.index.tables.filter(({ name }) => name === 'app_buyer');
  const view = (name: string, columns = buyers!.columns) => ({
    ...buyers!,
    name,
    kind: 'view' as const,
    columns,
  });
  const { nodeOf } = new TableIndex([buyers!, view('b'), view('tally', [{ name: 'n', type: '' }])])
    .graph;
  expect(nodeOf.get('b')!.prior).toBeLessThan(nodeOf.get('tally')!.prior);
});

test('a name without its prefix means the table, and not one that starts like it', () => {
  expect(shop.index.meantBy('sales')?.name).toBe('app_sale');
  expect(shop.index.meantBy('zoo')).toBeUndefined();
});
