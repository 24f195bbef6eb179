import { withParaphrases } from './paraphrases';

test('meaning finds a rewording, and ranks down an example that only shares words', () => {
  const byWords = [
    { item: 'same', similarity: 1 },
    { item: 'shares words', similarity: 0.5 },
  ];
  const items = ['same', 'shares words', 'reworded', 'unrelated'];
  const found = withParaphrases(byWords, items, Float32Array.of(1, 0.3, 0.85, 0.1));
  expect(found.map(({ item }) => item)).toEqual(['same', 'reworded', 'shares words']);
  expect(found[0]!.similarity).toBeCloseTo(1);
  expect(found[2]!.similarity).toBeLessThan(0.2);
});
