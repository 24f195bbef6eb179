import fc from 'fast-check';
import { best } from './best';

test('the best few or many are the start of a stable sort', () => {
  const values = fc.array(fc.integer({ min: -9, max: 9 }), { maxLength: 150, size: 'max' });
  const counts = fc.oneof(fc.integer({ min: -1, max: 160 }), fc.constant(Infinity));
  fc.assert(
    fc.property(values, counts, (given, count) => {
      const items = given.map((value, at) => ({ value, at }));
      const sorted = items.toSorted((a, b) => b.value - a.value).slice(0, Math.max(0, count));
      expect(best(items, count, ({ value }) => value)).toEqual(sorted);
    }),
    { seed: 1, numRuns: 100 },
  );
});
