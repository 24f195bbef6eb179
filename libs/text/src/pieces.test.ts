import fc from 'fast-check';
import { piecesOf } from './pieces';

test('pieces are short, whole characters, and together the text', () => {
  const unit = fc.constantFrom('a', ' ', '\n', '. ', '。', '😀', '\r\n');
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 200, size: 'max' }),
      fc.integer({ min: 4, max: 40 }),
      (text, chars) => {
        const pieces = piecesOf(text, chars);
        expect(pieces.join('')).toBe(text);
        expect(pieces.every((piece) => piece.length <= chars && piece.isWellFormed())).toBe(true);
      },
    ),
    { seed: 6 },
  );
});

test('a cut falls between blocks rather than inside one', () => {
  const first = 'function one() {\n  a();\n}\n\n';
  expect(piecesOf(`${first}function two() {\n\n  b();\n}\n`, 48)[0]).toBe(first);
});
