import { Pace } from '@hintgate/text/pace';
import { countTokens } from '@hintgate/text/tokens';
import fc from 'fast-check';
import { valueItem } from '../hints/value-forms';
import { contextOf, jsonLayout } from './json-layout';
import * as packing from './pack';
import type { Layout, Part } from './pack';
import { textLayout, textOf } from './text-layout';

const pack = (parts: Part[], budget: number, layout: Layout) =>
  packing.pack(parts, budget, layout, new Pace());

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

test('no reply is over its budget, and every item is either shown or counted as omitted', async () => {
  await fc.assert(
    fc.asyncProperty(parts, fc.integer({ min: 1, max: 1500 }), async (given, budget) => {
      const [asJson, asText] = [
        await pack(given, budget, jsonLayout),
        await pack(given, budget, textLayout),
      ];
      expect(countTokens(JSON.stringify(contextOf(asJson)))).toBeLessThanOrEqual(budget);
      expect(countTokens(textOf(asText, budget))).toBeLessThanOrEqual(budget);
      const uncounted = await packing.packUncounted(given, budget, textLayout, new Pace());
      expect(uncounted?.text ?? asText.text).toBe(asText.text);
      for (const packed of [...asJson.parts, ...asText.parts]) {
        expect(packed.forms.length + packed.omitted).toBe(packed.part.items.length);
      }
      expect(asText.text?.match(/^## /gm)?.length ?? given.length).toBe(given.length);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a small hint keeps all of its items beside a large one, which takes the rest', async () => {
  const { parts: packed, tokens } = await pack(
    [part('large', words(500)), part('small', words(3))],
    400,
    textLayout,
  );
  expect(packed.map(({ omitted }) => omitted > 0)).toEqual([true, false]);
  expect(tokens).toBeGreaterThan(380);
});

test('two large hints share by weight', async () => {
  const {
    parts: [heavy, light],
  } = await pack([part('heavy', words(500), 3), part('light', words(500))], 1000, jsonLayout);
  expect(heavy!.tokens / light!.tokens).toBeCloseTo(3, 0);
});

/** A pace that is always due, and counts its pauses. */
function eagerPace() {
  const pace = { due: true, pauses: 0, pause: async () => pace.pauses++ };
  return pace;
}

test.each([
  ['one long unbroken value', ['张三'.repeat(30_000)], 10],
  ['many short values', words(500), 500],
])('packing %s can pause all the way through', async (_name, values, leastPauses) => {
  const pace = eagerPace();
  const { parts: packed } = await packing.pack([part('big', values)], 1e6, jsonLayout, pace as any);
  expect(packed[0]).toMatchObject({ omitted: 0, shortened: 0 });
  expect(pace.pauses).toBeGreaterThanOrEqual(leastPauses);
});

test('an item is not cut to its last resort to make room for a later one', async () => {
  const form = (count: number) => ({ text: () => 'name '.repeat(count), json: () => null });
  const items = [
    { source: 'db', forms: [form(80), form(10)], hasLastResort: true },
    { source: 'db', forms: [form(60)] },
  ];
  const shown = async (budget: number) => {
    const { parts: packed } = await pack([{ ...part('db', []), items }], budget, textLayout);
    return packed[0]!.forms;
  };
  expect(await shown(120)).toEqual([items[0]!.forms[0]]);
  expect(await shown(60)).toEqual([items[0]!.forms[1]]);
});

test('notes give way to the items where they may, and stay where both fit', async () => {
  const notes = [`Join path: ${'a.b = c.d; '.repeat(30)}`];
  const noted: Part = { ...part('schema', words(3)), report: { status: 'ok', notes } };
  const textAt = async (budget: number, notesGiveWay: boolean) =>
    textOf(await pack([{ ...noted, notesGiveWay }], budget, textLayout), budget);
  expect(await textAt(100, false)).not.toContain('word 0');
  expect(await textAt(100, true)).toMatch(/word 0[^]*word 2/);
  expect(await textAt(1000, true)).toContain(notes[0]);
});
