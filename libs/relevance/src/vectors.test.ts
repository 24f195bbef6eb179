import fc from 'fast-check';
import { cosines, nearestBySigns, signsOf, vectorOf } from './vectors';

const numbers = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 40, maxLength: 40 });

test('rounding to bytes keeps a direction, whatever its length', () => {
  fc.assert(
    fc.property(
      numbers.filter((all) => all.some(Boolean)),
      (all) => {
        const [cosine] = cosines(vectorOf(all), [vectorOf(all.map((one) => one / 7919))]);
        return cosine! > 0.999;
      },
    ),
    { seed: 1 },
  );
  expect(cosines(vectorOf([0, 0]), [vectorOf([1, 2])])[0]).toBe(0);
});

test('the nearest by signs are as many as were asked for, and no other is nearer', () => {
  const centre = new Float32Array(40);
  fc.assert(
    fc.property(numbers, fc.array(numbers, { maxLength: 30 }), fc.nat(12), (query, rows, count) => {
      const [asked, vectors] = [vectorOf(query), rows.map(vectorOf)];
      const distances = vectors.map(
        (row) => row.filter((one, at) => one > 0 !== asked[at]! > 0).length,
      );
      const places = nearestBySigns(signsOf([asked], centre), signsOf(vectors, centre), count);
      expect(places.map((at) => distances[at]!).sort((a, b) => a - b)).toEqual(
        distances.toSorted((a, b) => a - b).slice(0, count),
      );
    }),
    { seed: 1 },
  );
});
