import fc from 'fast-check';
import { countTokens, countTokensInParts, headWithinTokens } from './tokens';

const pieces = fc.constantFrom(
  '\n',
  '\r\n',
  ' ',
  '/',
  ',{"',
  '}',
  'a',
  'Table',
  "'s",
  '12345',
  '张',
  '😀',
  '.',
  '<|endoftext|>',
);
const text = fc.array(pieces, { maxLength: 40 }).map((parts) => parts.join(''));

test('counting in parts is exact', () => {
  fc.assert(
    fc.property(text, (given) => countTokensInParts(given) === countTokens(given)),
    { seed: 1, numRuns: 3000 },
  );
});

test('a head fits its budget, and never ends in half a character', () => {
  fc.assert(
    fc.property(text, fc.nat(30), (given, budget) => {
      const head = headWithinTokens(given, budget);
      return given.startsWith(head) && head.isWellFormed() && countTokens(head) <= budget;
    }),
    { seed: 1, numRuns: 300 },
  );
});
