import { CHANCE, weightedSum } from '../weights';
import { oddsOf, type Signs } from './signs';

test.each(['withRows', 'withoutRows'] as const)('the odds count every weight %s', (kind) => {
  const names = Object.keys(CHANCE.withRows);
  const signs = Object.fromEntries(names.map((name, at) => [name, Math.sqrt(at + 2)])) as Signs;
  expect(oddsOf(signs, kind === 'withRows')).toBeCloseTo(
    weightedSum<string>(CHANCE[kind], signs),
    12,
  );
});
