import type { Table } from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { countTokens } from '@hintgate/text/tokens';
import fc from 'fast-check';
import { measureOf, printable } from '../pack/measures';
import { tableItem } from './table-forms';

test('every form says that row security applies, and none that the table is empty', () => {
  const table: Table = {
    name: 'notes',
    kind: 'table',
    row_security: true,
    columns: [{ name: 'id', type: 'integer' }],
    primary_key: [],
    foreign_keys: [],
    indexes: [],
  };
  const { forms } = tableItem(table, {
    source: 'app',
    index: new TableIndex([table]),
    stored: { version: '', index: new ValueIndex() },
    rows: 0,
    brief: true,
    relevant: [],
    matches: [],
  });
  expect(forms).toHaveLength(5);
  for (const form of forms) {
    expect(form.text()).toMatch(/^notes \(row security applies\): id/);
    expect(form.json()).toMatchObject({ row_security: true });
  }
});

test('a partly read table gives the codes seen in its text columns of status', () => {
  const names = ['status', 'city'];
  const table: Table = {
    name: 'payments',
    kind: 'table',
    columns: names.map((name) => ({ name, type: 'text' })),
    primary_key: [],
    foreign_keys: [],
    indexes: [],
  };
  const index = new ValueIndex();
  const seen = { filled: 10_000, distinct: 2, holds: 'text' as const, codes: ['a', "b'c"] };
  const columns = names.map((column) => ({ column, ...seen }));
  index.setProfile('payments', { rowsRead: 10_000, complete: false, columns, values: [] });
  const { forms } = tableItem(table, {
    source: 'app',
    index: new TableIndex([table]),
    stored: { version: '', index },
    rows: null,
    brief: true,
    relevant: [],
    matches: [],
  });
  expect(forms[0]!.text()).toBe("payments: status text {'a','b''c',…}, city text");
});

test('what one question points to does not show in the line of another', () => {
  const table: Table = {
    name: 'orders',
    kind: 'table',
    columns: [
      { name: 'city', type: 'text' },
      { name: 'fee', type: 'real', comment: 'Charged once for packing' },
    ],
    primary_key: [],
    foreign_keys: [],
    indexes: [],
  };
  const stored = { version: '', index: new ValueIndex() };
  const facts = { source: 'app', index: new TableIndex([table]), stored, rows: null, brief: true };
  const terse = (relevant: string[], matches: { column: string; value: string }[] = []) =>
    tableItem(table, { ...facts, relevant, matches }).forms[2]!.text();
  expect([
    terse(['fee']),
    terse(['city'], [{ column: 'city', value: 'Oslo' }]),
    terse(['city']),
  ]).toEqual([
    'orders: city text, fee real /* Charged once for packing */',
    "orders: city text has 'Oslo', fee real",
    'orders: city text, fee real',
  ]);
});

test("a question's line counts as its whole text does", () => {
  const bits = fc.constantFrom(
    'a',
    'Fee',
    ' ',
    ',',
    "'s",
    '12',
    '张',
    '.',
    '/',
    '\t',
    '\u0000',
    '😀',
  );
  const text = fc.array(bits, { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
  const column = fc.record({ comment: text, value: fc.option(text), isAsked: fc.boolean() });
  fc.assert(
    fc.property(
      fc.array(column, { minLength: 1, maxLength: 4 }),
      fc.option(text),
      (given, note) => {
        const columns = given.map((one, at) => ({ ...one, name: `c${at}` }));
        const table: Table = {
          name: 'orders',
          kind: 'table',
          comment: note ?? undefined,
          columns: columns.map(({ name, comment }) => ({ name, comment, type: 'text' })),
          primary_key: [],
          foreign_keys: [],
          indexes: [],
        };
        const { forms } = tableItem(table, {
          source: 'app',
          index: new TableIndex([table]),
          stored: { version: '', index: new ValueIndex() },
          rows: 3,
          brief: true,
          relevant: columns.filter(({ isAsked }) => isAsked).map(({ name }) => name),
          matches: columns.flatMap(({ name, value }) => (value ? { column: name, value } : [])),
        });
        for (const form of forms) {
          const measure = measureOf(form, 'text');
          const line = measure.text;
          const tokens = (measure.tokens ??= countTokens(line));
          expect(line).toBe(printable(form.text()));
          expect(tokens).toBe(countTokens(line));
          expect(measure.tokensAsLine(false)).toBe(countTokens(`${line}\n`));
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
