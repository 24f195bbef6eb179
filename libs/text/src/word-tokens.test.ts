import fc from 'fast-check';
import { countTokens } from './tokens';
import { countTokensByWord } from './word-tokens';

test('counting by word gives the exact count', () => {
  const bits = [
    ' ',
    ' ',
    '\n',
    '\t',
    '\u00a0',
    'the',
    'Word',
    "'s",
    '.',
    '/',
    '"',
    '1234',
    '你好',
    '🙂',
  ];
  const texts = fc.string({ unit: fc.constantFrom(...bits), maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(texts, (text) => countTokensByWord(text) === countTokens(text)),
    { seed: 5, numRuns: 1000 },
  );
});
