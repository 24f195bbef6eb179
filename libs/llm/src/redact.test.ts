import fc from 'fast-check';
import { Redactor } from './redact';

const KEY = 'sk-sk-0123456789abcdef';

test('takes the key out and changes no other byte, wherever the chunks end', () => {
  const pieces = fc.array(fc.constantFrom(KEY, 'sk-', KEY.slice(0, -1), '雪', '\n'));
  const property = fc.property(pieces, fc.integer({ min: 1, max: 30 }), (parts, size) => {
    const whole = Buffer.from(parts.join(''));
    const redactor = new Redactor(KEY, false);
    const chunks = [];
    for (let at = 0; at < whole.length; at += size)
      chunks.push(redactor.chunk(whole.subarray(at, at + size)));
    expect(Buffer.concat([...chunks, redactor.rest()]).toString()).toBe(
      parts.join('').replaceAll(KEY, '*'.repeat(KEY.length)),
    );
  });
  fc.assert(property, { seed: 1 });
});

test('leaves a placeholder key in what a model says', () => {
  expect(new Redactor('ollama', false).text('Run ollama')).toBe('Run ollama');
});
