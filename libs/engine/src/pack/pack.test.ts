import { countTokens } from '@hintgate/text/tokens';
import fc from 'fast-check';
import { valueItem } from '../hints/value-forms';
import { contextOf, jsonLayout } from './json-layout';
import { pack, packUncounted, type Part } from './pack';
import { textLayout, textOf } from './text-layout';

function part(name: string, values: unknown[], weight = 1): Part {
  const items = values.map((value) => valueItem(name, value as any, true));
  return { name, items, weight, shape: 'list', report: { status: 'ok' } };
}

const words = (count: number, word = 'word') =>
  Array.from({ length: count }, (_, at) => ({ text: `${word} ${at}` }));

const text = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 60 }),
  fc.constantFrom('<|endoftext|>', '张三'.repeat(900), '\n## x'),
);
const parts = fc
  .array(fc.array(fc.oneof(text, fc.dictionary(text, text, { maxKeys: 3 })), { maxLength: 8 }), {
    maxLength: 3,
  })
  .map((lists) => lists.map((values, at) => part(`hint_${at}`, values, at + 1)));

test('no reply is over its budget, and every item is either shown or counted as omitted', () => {
  fc.assert(
    fc.property(parts, fc.integer({ min: 1, max: 1500 }), (given, budget) => {
      const [asJson, asText] = [pack(given, budget, jsonLayout), pack(given, budget, textLayout)];
      expect(countTokens(JSON.stringify(contextOf(asJson)))).toBeLessThanOrEqual(budget);
      expect(countTokens(textOf(asText, budget))).toBeLessThanOrEqual(budget);
      const uncounted = packUncounted(given, budget, textLayout);
      expect(uncounted?.text ?? asText.text).toBe(asText.text);
      for (const packed of [...asJson.parts, ...asText.parts]) {
        expect(packed.forms.length + packed.omitted).toBe(packed.part.items.length);
      }
      expect(asText.text?.match(/^## /gm)?.length ?? given.length).toBe(given.length);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a small hint keeps all of its items beside a large one, which takes the rest', () => {
  const { parts: packed, tokens } = pack(
    [part('large', words(500)), part('small', words(3))],
    400,
    textLayout,
  );
  expect(packed.map(({ omitted }) => omitted > 0)).toEqual([true, false]);
  expect(tokens).toBeGreaterThan(380);
});

test('two large hints share by weight', () => {
  const [heavy, light] = pack(
    [part('heavy', words(500), 3), part('light', words(500))],
    1000,
    jsonLayout,
  ).parts;
  expect(heavy!.tokens / light!.tokens).toBeCloseTo(3, 0);
});
