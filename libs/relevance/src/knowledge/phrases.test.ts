import { wordsOf } from '../tables/evidence/question';
import { ExampleIndex } from './examples';
import { longestMentions, PhraseIndex } from './phrases';

function found(phrases: string[], question: string) {
  const index = new PhraseIndex<string>();
  for (const phrase of phrases) index.add(phrase, phrase);
  return longestMentions(index.find(wordsOf(question))).map(({ item }) => item);
}

test.each([
  ['active customer', 'How many Active Customers are there?'],
  ['active customer', 'Which customers are still active?'],
  ['churn', 'Who churned in May?'],
  ['write-off', 'Loans written off last year'],
  ['write-off', 'List the writeoffs'],
  ['chargeback', 'What was charged back?'],
  ['key person', 'Name our key people'],
  ['delivery', 'late deliveries'],
  ['AOV', 'aov by month'],
  ['SKU', 'Count the SKUs'],
  ['IT', 'What did IT spend?'],
  ['PAR30', 'par 30 by branch'],
  ['Gross margin (GM)', 'gross margins by month'],
  ['Gross margin (GM)', 'GM by month'],
  ['Revenue growth % M/M', 'revenue growth in May'],
  ['net_revenue', 'net revenue by day'],
  ['Umsätze', 'Zeige die umsatze'],
  ['有效订单', '上个月有效的订单有多少'],
])('"%s" is in "%s"', (phrase, question) => {
  expect(found([phrase], question)).toEqual([phrase]);
});

test.each([
  ['customer', 'List the custom fields'],
  ['IT', 'Is it late?'],
  ['OPS', 'Who is the op?'],
  ['Revenue (net)', 'Who sells nets?'],
  ['in stock', 'What is the stock worth?'],
  ['active customer', 'Active products that each new customer bought'],
  ['有效订单', '订单的有效期'],
])('"%s" is not in "%s"', (phrase, question) => {
  expect(found([phrase], question)).toEqual([]);
});

test('a phrase within a longer one counts only where it also stands alone', () => {
  expect(found(['revenue', 'net revenue'], 'Net revenue by month')).toEqual(['net revenue']);
  const both = found(
    ['revenue', 'net revenue'],
    'Net revenue each month this year, against revenue',
  );
  expect(both).toEqual(['net revenue', 'revenue']);
});

test('the likest example is found among thousands that share its common words', () => {
  const index = new ExampleIndex<string>();
  for (let at = 0; at < 3000; at++) index.add(`Revenue by month in shop ${at}`, [], `shop ${at}`);
  expect(index.similarTo('monthly revenues of shop 2917')[0]?.item).toBe('shop 2917');
  expect(index.similarTo('Who is on holiday?')).toEqual([]);
});
