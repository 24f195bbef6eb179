import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { scratchFolder } from '../../../../test/support/scratch';
import { fileOf, openData } from './testing/sources';

async function read(name: string, content: string | Buffer) {
  const source = openData(fileOf(name, content));
  const [table] = await source.tables();
  const { comment, columns } = table!;
  const notes = [comment, ...columns.map((column) => column.comment)].filter(Boolean).join(' ');
  return { names: columns.map((it) => it.name), notes, rows: await source.rows('FROM t') };
}

test.each([
  [['01001', '90210'], ['01001', '90210'], 'Codes'],
  [['1,5', '1.234,5', '-7'], [1.5, 1234.5, -7], ''],
  [['1,234.5', '(20.25)', '3-', '−4', '1.5e-3'], [1234.5, -20.25, -3, -4, 0.0015], ''],
  [['1\u00a0234,5 €', '7 €'], [1234.5, 7], 'In €'],
  [['$5', '€5'], ['$5', '€5'], 'Kept as text'],
  [['1.234', '2.500'], ['1.234', '2.500'], 'decimal point or decimal comma'],
  [['1,234', '7'], ['1,234', '7'], 'decimal point or decimal comma'],
  [['5', 'n/a', '#DIV/0!', ''], [5, null, null, null], 'NULL in 2 cells'],
  [['5', '6', 'about 7'], ['5', '6', 'about 7'], 'not every value is a number'],
  [['1.10', '1.1', 'n/a'], ['1.10', '1.1', 'n/a'], 'may be versions'],
  [['3.9', '3.10', '4'], ['3.9', '3.10', '4'], 'may be versions'],
  [['1.10', '2.50', '3'], [1.1, 2.5, 3], 'if these are versions'],
  [['1.10', '2.5', '3.05'], [1.1, 2.5, 3.05], ''],
  [['1.1', '1.25', '2.0'], [1.1, 1.25, 2], ''],
  [['NA', 'DE'], ['NA', 'DE'], ''],
  [['12E3', '+4917012345'], ['12E3', '+4917012345'], ''],
  [['12345678901234567890'], ['12345678901234567890'], 'Codes'],
  [['31/01/2024', '1/2/2024'], ['2024-01-31', '2024-02-01'], ''],
  [['1/31/2024 3:05 PM', '1/2/2024'], ['2024-01-31 15:05:00', '2024-01-02 00:00:00'], ''],
  [['01/02/2024', '03/04/2024'], ['01/02/2024', '03/04/2024'], 'day first or month first'],
  [['01.02.2024'], ['2024-02-01'], ''],
  [['31 Jan 2024', '1 March 2024'], ['2024-01-31', '2024-03-01'], ''],
  [['2024-02-30', '2024-02-01'], ['2024-02-30', '2024-02-01'], 'not every value is a date'],
  [['2024-01-31T10:00:00+02:00'], ['2024-01-31 08:00:00+00'], ''],
  [['TRUE', 'false'], [true, false], ''],
])('a column of %j is read as %j', async (cells, values, note) => {
  const { rows, notes } = await read('t.csv', `k;v\n${cells.map((it) => `x;${it}`).join('\n')}`);
  expect(rows.map((row) => row[1])).toEqual(values);
  expect(notes).toContain(note);
});

const BODY = 'a,x,1\nb,y,2\n';
test.each([
  [`\ufeffk,l,n\r\n${BODY}`, ''],
  [`Sales in thousands,,\n,,\nk,l,n\n${BODY}`, 'Above it: Sales in thousands'],
  [`Exported,2024-01-01\nBy,Finance\n\nk,l,n\n${BODY}`, '2 rows above'],
  ['k,l,n\na,x,1\n\n,,\nb,y,2\n', ''],
  [`k,l,n\n,,kg\n${BODY}`, 'In kg'],
  [`k,l,n\n${BODY}Total,,3\n\nSource: the ledger\n`, 'row 4, the total'],
  ['k,l,n\na,x,1\nk,l,n\nb,y,2\n', '1 repeat'],
])('the table is found in %j', async (text, note) => {
  expect(await read('t.csv', text)).toEqual({
    names: ['k', 'l', 'n'],
    rows: [
      ['a', 'x', 1],
      ['b', 'y', 2],
    ],
    notes: expect.stringContaining(note),
  });
});

test.each([
  [
    BODY,
    [
      ['a', 'x', 1],
      ['b', 'y', 2],
    ],
    'no names',
  ],
  [
    'k,n\na,1\nb,2\nTotal,9',
    [
      ['a', 1],
      ['b', 2],
      ['Total', 9],
    ],
    'labelled as a total',
  ],
  [
    'k,n\na,1\nb\nc,3,x',
    [
      ['a', 1, null],
      ['b', null, null],
      ['c', 3, 'x'],
    ],
    'beyond the header',
  ],
  [
    'k,n\na,1\nb,2,x,y,z',
    [
      ['a', 1, null, null, null],
      ['b', 2, 'x', 'y', 'z'],
    ],
    'beyond',
  ],
  [
    'k,n\na,none yet\nb,2\nc,3',
    [
      ['a', 'none yet'],
      ['b', '2'],
      ['c', '3'],
    ],
    'Kept as text',
  ],
  [
    'k,n\na,1\n\nNew York,',
    [
      ['a', 1],
      ['New York', null],
    ],
    '',
  ],
  ['k,2023,2024\na,1,2', [['a', 1, 2]], ''],
  [
    ',k,n\nr1,a,1\nr2,b,2',
    [
      ['r1', 'a', 1],
      ['r2', 'b', 2],
    ],
    '',
  ],
  ['app_version\n22.04\n22.10', [['22.04'], ['22.10']], 'may be versions'],
  ['conversion\n1.10\n2.50', [[1.1], [2.5]], ''],
  ['price\n1.10\n2.5', [[1.1], [2.5]], ''],
  ['n\n1,5\n2,25', [[1.5], [2.25]], ''],
  ['a;b\n1.234;0,5', [[1234, 0.5]], ''],
  ['a,b\n1.234,x', [[1.234, 'x']], ''],
  ['a, b\n1, "x, y"', [[1, 'x, y']], ''],
])('every row of %j is kept', async (text, rows, note) => {
  expect(await read('t.csv', text)).toMatchObject({ rows, notes: expect.stringContaining(note) });
});

test.each([
  ['t.csv', 'k,n\n"a,1\nb,2', 'a quote in row 2'],
  ['t.csv', '', 'empty'],
  ['t.jsonl', '{"a":1}\n{"a":', 'line 2'],
  ['t.xlsx', 'text', 'not an .xlsx workbook'],
  ['t.duckdb', 'text', 'as a DuckDB database'],
])('%s with %j is refused', (name, text, cause) => expect(read(name, text)).rejects.toThrow(cause));

test.each([
  ['name\nSmith, John\nDoe, Jane', ['name'], 2, 'one column'],
  ['name\nAnn\nSmith,John\n"Doe, Jane"\nBob', ['name'], 4, 'one column'],
  ['address\n1 High St, Leeds, 12345\n2 Low St, York, 23456', ['address'], 2, 'one column'],
  ['People\nname,city\nAnn,Paris', ['name', 'city'], 1, '1 row above'],
  ['People\nname, age\nAnn, 30', ['name', 'age'], 1, '1 row above'],
  [',k,n\nr1,a,unknown\nr2,b,2\nr3,c,3', ['column_1', 'k', 'n'], 3, 'Kept as text'],
  ['k,,m,n\na,x,tbd,tbd\nb,x,1,2\nc,y,3,4', ['k', 'column_2', 'm', 'n'], 3, 'Kept as text'],
  [',n\na,1\nb,2', ['column_1', 'n'], 2, ''],
  [',Q1,Q2\nk,n,n\na,1,2\nb,3,4', ['k', 'Q1 n', 'Q2 n'], 2, '1 row above'],
  ['Ann,Paris\nBob,Rome', ['Ann', 'Paris'], 1, 'Row 1 was taken as the header'],
  ['Ann,n/a\nBob,2\nCy,3', ['Ann', 'n/a'], 2, 'Row 1 was taken as the header'],
])('the header of %j is %j', async (text, names, count, note) => {
  const table = await read('t.csv', text);
  expect(table).toMatchObject({ names, notes: expect.stringContaining(note) });
  expect(table.rows).toHaveLength(count);
});

test('a plain header needs no note', async () => {
  expect((await read('t.csv', `k,l,n\n${BODY}`)).notes).toBe('');
});

test('a version is noticed below the first rows', async () => {
  const { rows } = await read('t.csv', `v\n${'1.1\n'.repeat(600)}1.10`);
  expect(rows.slice(-2)).toEqual([['1.1'], ['1.10']]);
});

test('JSON keeps its strings, long numbers, late keys and nesting', async () => {
  const lines =
    '{"id":9007199254740993,"zip":"90210","n":1.234}\n{"a/b":{"c":[1]},"n":2,"zip":null}';
  const source = openData(fileOf('t.jsonl', lines));
  expect(await source.rows('SELECT id, zip, n, "a/b" FROM t')).toEqual([
    ['9007199254740993', '90210', 1.234, null],
    [null, null, 2, '{"c":[1]}'],
  ]);
});

test('JSON may have the NaN that Python writes', async () => {
  expect((await read('t.jsonl', '{"n":NaN}\n\n{"n":1.5}\n{"n":Infinity}')).rows).toEqual([
    [null],
    [1.5],
    ['Inf'],
  ]);
});

test('a large file is typed by all of its rows', async () => {
  const rows = `${'x'.repeat(200)};1,5;7\n`.repeat(45_000);
  const source = openData(fileOf('t.csv', `Title\n\n"the\nkey";n;code\n${rows};;\nlast;2,5;007\n`));
  expect(await source.rows('SELECT count(*), sum(n), min(code) FROM t')).toEqual([
    [45_001, 67_502.5, '007'],
  ]);
});

test.each([false, true])('Excel gives each sheet its values (1904: %s)', async (date1904) => {
  const workbook = new ExcelJS.Workbook();
  workbook.properties.date1904 = date1904;
  const sheet = workbook.addWorksheet('Q1 sales');
  sheet.addRows([
    ['Sales'],
    ['region', 'zip', 'day', 'amount', 'at'],
    ['North', 1001, new Date('2024-01-31'), 1.234, 0.5],
    [null, 90210, new Date('2024-02-01'), { formula: 'D3*0', result: 0 }, 0.25],
  ]);
  sheet.mergeCells('A1:E1');
  sheet.mergeCells('A3:A4');
  sheet.getColumn(2).numFmt = '00000';
  sheet.getColumn(5).numFmt = 'hh:mm';
  workbook.addWorksheet('Other').addRows([['k'], ['v']]);
  workbook.addWorksheet('Empty');
  workbook.addWorksheet('Private', { state: 'hidden' }).addRows([['k'], ['v']]);
  const path = join(scratchFolder(), 'book.xlsx');
  await workbook.xlsx.writeFile(path);
  const source = openData(path);
  expect((await source.tables()).map(({ name }) => name)).toEqual(['Q1 sales', 'Other']);
  expect(await source.rows('FROM "Q1 sales"')).toEqual([
    ['North', '01001', '2024-01-31', 1.234, '12:00:00'],
    ['North', '90210', '2024-02-01', 0, '06:00:00'],
  ]);
});

test('a bare 1.234 between commas is a fraction, and the note says that it was a choice', async () => {
  const { rows, notes } = await read('t.csv', 'k,v\na,1.234\nb,2.500');
  expect(rows.map((row) => row[1])).toEqual([1.234, 2.5]);
  expect(notes).toContain('Read with decimal point');
});

test.each([
  ['t.csv', `k,n\n${`${'x'.repeat(200)},2\n`.repeat(45_000)}Total Oil,5\nTotal,90005\n`, 90_005],
  ['t.csv', 'k,n\nTotal,3\na,1\nb,2\n', 3],
  ['t.jsonl', '{"k":"a","n":1}\n{"k":"b","n":2}\n{"k":"Total","n":3}\n', 3],
])('a total is not counted twice, at any size or place (%#)', async (name, text, sum) => {
  const source = openData(fileOf(name, text));
  expect(await source.rows('SELECT sum(n)::INT FROM t')).toEqual([[sum]]);
});
