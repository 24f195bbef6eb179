import fc from 'fast-check';
import { MUSIC_SHOP, select, sourceOf } from '../testing/sources';

const QUERIES = [
  { sql: "SELECT * FROM customers WHERE country = 'Peru'", question: null, count: 1, at: 1 },
  {
    sql: 'SELECT * FROM customers JOIN invoices ON 1',
    question: 'Who are our whales?',
    count: 3,
    at: 2,
  },
  { sql: 'SELECT * FROM tracks', question: 'Longest songs', count: 1, at: 3 },
  { sql: 'SELECT * FROM tracks, invoices, customers', question: null, count: 2, at: 4 },
];

function shopWith(queries = QUERIES) {
  const shop = sourceOf(MUSIC_SHOP);
  for (const query of queries) shop.usage.add(query);
  return shop;
}

test.each([
  ['a like question', { question: 'the longest song', tables: [] }, [3]],
  ['a value', { question: 'anyone from Peru', tables: [] }, [1]],
  ['the values of a statement', { sql: "SELECT 'peru'", tables: ['customers'] }, [1, 2, 4]],
  ['the same tables', { tables: ['customers', 'invoices'] }, [2, 4, 1]],
  ['nothing, so the latest', { tables: [] }, [4, 3, 2, 1]],
  ['an unlike question', { question: 'zebras', tables: [] }, []],
])('related queries by %s', (_title, about, times) => {
  const related = shopWith().usage.related(about, 10);
  expect(related.map(({ query }) => query.at)).toEqual(times);
});

test('a bound value and a number are the same value', () => {
  const { usage } = shopWith([]);
  usage.add({
    sql: 'SELECT * FROM tracks WHERE id = ?',
    values: ['10248'],
    question: null,
    count: 1,
    at: 1,
  });
  usage.add({
    sql: 'SELECT * FROM tracks WHERE id IN (7, 10248)',
    question: null,
    count: 1,
    at: 2,
  });
  usage.add({ sql: 'SELECT * FROM tracks LIMIT 10248', question: null, count: 1, at: 3 });
  expect(usage.related({ tables: [], values: ['10248'] }, 5).map(({ query }) => query.at)).toEqual([
    2, 1,
  ]);
});

test('a pair of tables that are both asked about is counted once', () => {
  expect(shopWith(QUERIES.slice(0, 2)).usage.joinedWith(['invoices', 'customers'], 0)).toHaveLength(
    1,
  );
});

test('joins are counted by how often they ran since a time', () => {
  const { usage } = shopWith();
  expect(usage.joinedWith(['invoices'], 0)).toEqual([
    { table: 'invoices', with: 'customers', count: 5 },
    { table: 'invoices', with: 'tracks', count: 2 },
  ]);
  expect(usage.joinedWith(['invoices'], 5)).toEqual([]);
});

test('adding, repeating and removing leaves what only adding the rest would', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...QUERIES), fc.boolean()), { maxLength: 20 });
  const property = fc.property(steps, (changes) => {
    const shop = shopWith([]);
    const kept = new Set<(typeof QUERIES)[number]>();
    for (const [query, adds] of changes) {
      kept.delete(query);
      if (adds) kept.add(query);
      if (adds) shop.usage.add(query);
      else shop.usage.remove(query.sql);
    }
    const scores = (source: typeof shop) =>
      new Map(
        select(source, { question: 'songs of whales in Peru', threshold: 0 }).tables.map(
          ({ table, score }) => [table.name, score.toFixed(6)],
        ),
      );
    expect(scores(shop)).toEqual(scores(shopWith([...kept])));
  });
  fc.assert(property, { seed: 6, numRuns: 50 });
});

test('join counts follow repeats, removals and the passing of time', () => {
  const { usage } = shopWith();
  const countSince = (time: number) => usage.joinedWith(['invoices'], time)[0]?.count;
  expect([countSince(0), countSince(3), countSince(2)]).toEqual([5, 2, 5]);
  usage.add({ ...QUERIES[1]!, count: 4, at: 9 });
  expect([countSince(2), countSince(5)]).toEqual([6, 4]);
  usage.remove(QUERIES[1]!.sql);
  expect([countSince(5), countSince(0)]).toEqual([undefined, 2]);
});
