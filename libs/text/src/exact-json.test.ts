import fc from 'fast-check';
import { parseExactJson } from './exact-json';

test.each([
  ['9007199254740991', 9007199254740991],
  ['9007199254740992', '9007199254740992'],
  ['[-9007199254740993,1]', ['-9007199254740993', 1]],
  ['0.30000000000000004', 0.30000000000000004],
  ['0.10000000000000001', 0.1],
  ['1.50000000000000000000', 1.5],
  ['0.00000000000000000000', 0],
  ['12345678901234.567', '12345678901234.567'],
  ['3.14159265358979323846', '3.14159265358979323846'],
  ['[1e300,1e999,1e-999]', [1e300, '1e999', '1e-999']],
  [
    String.raw`["\\", "\" 9007199254740993", 9007199254740993]`,
    ['\\', '" 9007199254740993', '9007199254740993'],
  ],
])('%s', (text, value) => {
  expect(parseExactJson(text)).toEqual(value);
});

test('a key named __proto__ stays a key', () => {
  const parsed = parseExactJson('{"__proto__":{"admin":true},"n":9007199254740993}');
  expect(Object.keys(parsed!)).toEqual(['__proto__', 'n']);
});

test('keeps the digits of any integer, and leaves the rest of the value alone', () => {
  const other = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.double({ min: -1e15, max: 1e15, noNaN: true }),
  );
  fc.assert(
    fc.property(fc.bigInt(), other, (integer, value) => {
      const json = JSON.stringify(value);
      const [before, digits, after] = parseExactJson(`[${json},${integer},${json}]`) as any[];
      expect(BigInt(digits)).toBe(integer);
      expect([before, after]).toEqual([JSON.parse(json), JSON.parse(json)]);
    }),
    { seed: 3, numRuns: 300 },
  );
});
