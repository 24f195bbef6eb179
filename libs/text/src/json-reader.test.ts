import { LIMITS } from '@hintgate/protocol';
import fc from 'fast-check';
import { JsonTextReader, readJson } from './json-reader';

const read = (text: string) => readJson(text, Number);
const zeros = (count: number) => JSON.stringify(Array(count).fill(0));

test('reads what JSON.parse reads, and refuses the rest', async () => {
  const marks = ['{', '}', '[', ']', '"', '\\', ':', ',', '-', '.', 'e', '0', '1', ' ', '\n'];
  const word = fc.constantFrom(...marks, '"a"', '"__proto__"', 'null', '\u00a0');
  const texts = fc.oneof(
    fc.json({ stringUnit: 'binary' }),
    fc.array(word, { maxLength: 7 }).map((words) => words.join('')),
  );
  const outcome = (reading: Promise<unknown>) => reading.then(JSON.stringify, ({ name }) => name);
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(await outcome(read(text))).toBe(await outcome(Promise.resolve(text).then(JSON.parse)));
    }),
    { seed: 1, numRuns: 3000, examples: [['[1,]'], ['{"a":1,}'], ['{"__proto__":{"a":1}}']] },
  );
});

test('a body may reach each limit, and not pass it', async () => {
  const fields = (count: number) =>
    JSON.stringify(Object.fromEntries(Array(count).fill(0).entries()));
  const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);
  for (const [textOf, most, reason] of [
    [zeros, LIMITS.bodyValues - 1, 'too_many_values'],
    [fields, LIMITS.objectFields, 'too_many_values'],
    [nested, LIMITS.nesting, 'too_deep'],
  ] as const) {
    await read(textOf(most));
    await expect(read(textOf(most + 1))).rejects.toMatchObject({ reason });
  }
});

test("one request's JSON texts share a limit, and nest from where they stand", () => {
  const reader = new JsonTextReader();
  expect(reader.read('not JSON', 2)).toBeUndefined();
  expect(reader.read('[9007199254740993]', LIMITS.nesting - 1)).toEqual(['9007199254740993']);
  expect(() => reader.read('[[]]', LIMITS.nesting - 1)).toThrow(/nests/);
  const text = zeros(LIMITS.jsonTextValues * 0.6);
  reader.read(text, 2);
  expect(() => reader.read(text, 2)).toThrow(/JSON text/);
});
