import { decodeText, decodeTextLossily } from './decode';

const TEXT = 'rémunération 工资 \uFFFD';
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test('UTF-8, and UTF-16 with its mark, give the same text', () => {
  for (const bytes of [
    Buffer.from(TEXT),
    Buffer.from(`\uFEFF${TEXT}`),
    utf16(TEXT),
    utf16(TEXT).swap16(),
  ])
    expect(decodeText(bytes, 'a.txt')).toBe(TEXT);
});

test.each([
  ['Windows-1252', Buffer.from('café au lait', 'latin1')],
  ['GBK', Buffer.from('b9a4d7ca', 'hex')],
  ['UTF-8 that was cut short', Buffer.from('工资').subarray(0, -1)],
  ['UTF-16 that was cut short', utf16('ab').subarray(0, -1)],
])('%s is refused by name, unless gaps are allowed', (_what, bytes) => {
  expect(() => decodeText(bytes, 'a.txt')).toThrow(/^a\.txt is not valid UTF-.*Save it as UTF-8/);
  expect(decodeTextLossily(bytes)).toContain('\uFFFD');
});
