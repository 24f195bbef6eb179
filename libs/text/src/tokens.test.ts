import fc from 'fast-check';
import { Pace } from './pace';
import {
  countTokens,
  countTokensInParts,
  countTokensPaced,
  headWithinTokens,
  headWithinTokensPaced,
  startsToken,
  tokensForLineBreak,
} from './tokens';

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

test('counting in parts is exact', async () => {
  await fc.assert(
    fc.asyncProperty(
      text,
      async (given) => (await countTokensInParts(given, new Pace())) === countTokens(given),
    ),
    { seed: 1, numRuns: 3000 },
  );
});

test('the counts of two lines add up, with that of the break between them', () => {
  fc.assert(
    fc.property(text, text.filter(startsToken), (first, second) => {
      const forBreak = tokensForLineBreak(first);
      fc.pre(forBreak !== undefined);
      const sum = countTokens(first) + forBreak + countTokens(second);
      expect(sum).toBe(countTokens(`${first}\n${second}`));
    }),
    { seed: 1, numRuns: 2000 },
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

/** Long enough for several slices. Many have no seam at all. */
const long = fc
  .tuple(
    text,
    fc.array(fc.oneof(pieces, fc.constantFrom('=', 'ab', '१२', 'é', '三')), {
      minLength: 1,
      maxLength: 3,
    }),
  )
  .map(([start, parts]) => start + parts.join('').repeat(13_000 / parts.join('').length));

test('a paced count is never low, and is high by only a few tokens for each slice', async () => {
  await fc.assert(
    fc.asyncProperty(long, async (given) => {
      const excess = (await countTokensPaced(given, new Pace())) - countTokens(given);
      return excess >= 0 && excess <= 20;
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a paced count of text with breaks in it is exact', async () => {
  const given = fc.sample(text, { seed: 1, numRuns: 6000 }).join('');
  expect(await countTokensPaced(given, new Pace())).toBe(countTokens(given));
});

test('a head of a long text fits its budget', async () => {
  await fc.assert(
    fc.asyncProperty(long, fc.nat(6000), async (given, budget) => {
      const head = await headWithinTokensPaced(given, budget, new Pace());
      return given.startsWith(head) && head.isWellFormed() && countTokens(head) <= budget;
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('an unbroken text is counted in small slices, and only as far as the limit', async () => {
  const lengths: number[] = [];
  const count = (slice: string) => (lengths.push(slice.length), 100);
  await countTokensPaced('x'.repeat(8_000_000), new Pace(), { limit: 250, count });
  expect(lengths).toEqual([6144, 6144, 6144]);
});
