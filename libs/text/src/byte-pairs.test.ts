import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base';
import { countTokens as countByLibrary } from 'gpt-tokenizer/encoding/o200k_base';
import { countTokens, fitsTokens } from './tokens';
import { vocabulary } from './vocabulary';

const expected = (text: string) => countByLibrary(text, { disallowedSpecial: new Set() });

test("every token has gpt-tokenizer's rank", () => {
  const wrong = ranks.filter((token, rank) => {
    const bytes = Buffer.from(token as string);
    return vocabulary().rankOf(bytes, 0, bytes.length) !== rank;
  });
  expect(ranks.length).toBeGreaterThan(199_000);
  expect(wrong).toEqual([]);
});

test('any text counts as it does in gpt-tokenizer', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: 'grapheme' }),
    fc.nat(ranks.length - 1).map((rank) => Buffer.from(ranks[rank] as string).toString()),
    fc.constantFrom(
      ' ',
      '\n',
      '\uFEFF',
      '\uD83D',
      '<|endoftext|>',
      'a'.repeat(300),
      '='.repeat(99),
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const text = pieces.join('');
      const count = expected(text);
      expect(countTokens(text)).toBe(count);
      expect(fitsTokens(text, count)).toBe(true);
      expect(fitsTokens(`${text}.`, expected(`${text}.`) - 1)).toBe(false);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test.each(['README.md', 'package.json'])('%s counts as it does in gpt-tokenizer', (file) => {
  const text = readFileSync(file, 'utf8');
  expect(countTokens(text)).toBe(expected(text));
});
