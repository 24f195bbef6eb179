import fc from 'fast-check';
import { ValueIndex } from './value-index';

const column = (name: string, values: string[], complete = true) => ({
  column: name,
  values,
  complete,
});
const many = (prefix: string, length: number) =>
  Array.from({ length }, (_, at) => `${prefix}${at}`);

test('only a complete, short list of words counts as a few values', () => {
  const index = new ValueIndex();
  index.set('orders', [
    column('status', ['open', 'paid']),
    column('sampled', ['a', 'b'], false),
    column('day', ['2026-01-01']),
    column('code', many('c', 30)),
  ]);
  const few = ['status', 'sampled', 'day', 'code'].map((name) => index.fewValues('orders', name));
  expect(few).toEqual([['open', 'paid'], undefined, undefined, undefined]);
});

test('the names in a tiny table are not shown as categories', () => {
  const index = new ValueIndex();
  const unique = ['first', 'last', 'email'].map((name) => column(name, many(name, 6)));
  index.set('staff', [...unique, column('role', ['clerk', 'chief'])]);
  expect(index.fewValues('staff', 'first')).toBeUndefined();
  expect(index.fewValues('staff', 'role')).toEqual(['clerk', 'chief']);
});

test('a full index drops the rarest values of its largest table', () => {
  const index = new ValueIndex(100);
  index.set('big', [column('name', many('n', 90))]);
  index.set('small', [column('name', many('s', 20))]);
  expect(['n0', 'n89', 's19'].map((key) => index.withKey(key).length)).toEqual([1, 0, 1]);
});

test('times and generated ids are not indexed, and a short column keeps all its values', () => {
  const index = new ValueIndex();
  index.set('events', [
    column('at', ['2026-01-01T10:00:00Z']),
    column('id', ['0a1b2c3d-aaaa-bbbb-cccc-0123456789ab']),
  ]);
  expect(index.size).toBe(0);
  index.set('wide', [
    column('a', many('a', 5000)),
    column('b', many('b', 5000)),
    column('c', many('c', 10)),
  ]);
  expect(['a2994', 'a2995', 'c9'].map((key) => index.withKey(key).length)).toEqual([1, 0, 1]);
});

test('it stays within its bound, and is empty once its tables are deleted', () => {
  const tables = ['a', 'b', 'c'];
  const change = fc.tuple(
    fc.constantFrom(...tables),
    fc.array(fc.lorem({ maxCount: 3 }), { maxLength: 30 }),
  );
  const property = fc.property(fc.array(change), (changes) => {
    const index = new ValueIndex(20);
    for (const [table, values] of changes) {
      index.set(table, [column('x', values)]);
      expect(index.size).toBeLessThanOrEqual(20);
    }
    for (const table of tables) index.delete(table);
    expect([index.size, index.withKey('lorem').length]).toEqual([0, 0]);
  });
  fc.assert(property, { seed: 6 });
});
