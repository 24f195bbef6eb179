import assert from 'node:assert';
import { join } from 'node:path';
import { describeProduct, type Product, sqliteFile, startProduct } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const FILLERS = Array.from({ length: 80 }, (_, at) => `measure_${at}`);
const GUID = '123e4567-e89b-12d3-a456-42661417400';
const CONTROLS = '\0\x1b\x7f\x9b\u2028\u202e\u2066';
const stored = `char(97, ${Array.from(CONTROLS, (control) => control.charCodeAt(0)).join()})`;
const SCHEMA = `
CREATE TABLE parcels (
  id int(11) PRIMARY KEY, -- Primary key.
  ${FILLERS.map((name) => `${name} decimal(19,6), -- As the scale at the depot reported it`).join('\n')}
  status tinyint(1), -- 0=new, 1=sent
  is_del tinyint(1),
  sent_time int(11),
  girth int(11));
INSERT INTO parcels (id, ${FILLERS.join()}, status, is_del, sent_time)
  VALUES (1, ${FILLERS.map(() => 1).join()}, 1, 0, 1700000000);

CREATE TABLE grades (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE desks (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE clerks (
  id INTEGER PRIMARY KEY, grade_id INTEGER REFERENCES grades (id), desk_id INTEGER REFERENCES desks (id),
  pin_type INTEGER, left_on DATE, dateOfBirth DATE, password_type INTEGER, spare TEXT);
INSERT INTO grades VALUES (1, 'Probation');
INSERT INTO desks VALUES (1, 'ada@example.com'), (2, 'Window');
INSERT INTO clerks VALUES (1, 1, 1, 4711, '2019-09-09', '1961-01-01', NULL, NULL);

CREATE TABLE articles (id INTEGER PRIMARY KEY, uid TEXT, title TEXT, unused TEXT, updated_at TEXT, created_by TEXT);
WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s LIMIT 10)
  INSERT INTO articles SELECT n, '${GUID}' || n, 'Story ' || n, NULL, '2024-01-01', 'robot' || n FROM s;

CREATE TABLE consents (answer TEXT); INSERT INTO consents VALUES ('Y'), ('Y'), ('N'), ('');

CREATE TABLE oddities (kind TEXT /* a\x1b\u202eb */, "x\u202ey" TEXT);
INSERT INTO oddities VALUES (${stored}, ${stored});`;

describeProduct('what a reply says of a table', () => {
  let product: Product;
  const textFor = async (params: object): Promise<string> =>
    (await product.first.call('mcp.context', { format: 'text', ...params })).text;
  const lineOf = async (table: string, params: object) =>
    (await textFor({ context_hint: 'schema', ...params }))
      .split('\n')
      .find((line) => line.startsWith(table)) ?? '';

  beforeAll(async () => {
    const path = sqliteFile(join(scratchFolder(), 'post.db'), SCHEMA);
    const hide = ['grades.name', 'clerks.pin_type', 'clerks.left_on'];
    const config = { sources: { post: { type: 'sqlite', path, hide } } };
    product = await startProduct({ config, gateways: 1 });
    await eventually(async () =>
      assert.match(await lineOf('parcels', { table_name: 'parcels' }), /always null/),
    );
  });

  test("a list of all of a column's values has the empty text too", async () => {
    expect(await lineOf('consents', { table_name: 'consents' })).toContain(`{'Y','N',''}`);
  });

  test('a wide table keeps every name, and code meanings outlast other comments', async () => {
    const usual = await lineOf('parcels', { question: 'parcels' });
    expect(usual).toContain('id int PK, measure_0 decimal /* As the scale');
    expect(usual).toContain(
      'is_del int {0}, sent_time int unix seconds 2023-11-14..2023-11-14, girth always null',
    );
    const tight = await lineOf('parcels', { table_name: 'parcels', max_tokens: 600 });
    expect(tight).toContain('0=new, 1=sent');
    expect(tight).not.toContain('As the scale');
    for (const name of FILLERS) expect(tight).toMatch(new RegExp(`\\b${name}\\b`));
  });

  test('a budget too small for the names keeps the columns that SQL is wrong without', async () => {
    const params = { table_name: 'parcels', question: 'girth of parcels', max_tokens: 120 };
    expect(await lineOf('parcels', params)).toBe(
      'parcels: id PK, status, is_del, sent_time, girth, +80 more columns',
    );
  });

  test('nothing hidden, masked or personal comes out as a meaning, a code or a span', async () => {
    const params = { table_name: 'clerks', question: 'date of birth', context_hint: 'schema' };
    const json = await product.first.call('mcp.context', params);
    const text = await textFor(params);
    expect(text).toContain('spare TEXT always null');
    expect(text + JSON.stringify(json)).not.toMatch(/Probation|ada@|4711|2019-09|1961-01/);
  });

  test('a sample for a question has no GUID, audit or always-null column', async () => {
    expect(await textFor({ question: 'articles' })).toContain('\narticles: id|title (+4 more');
    expect(await textFor({ table_name: 'articles' })).toContain(GUID);
    expect(await textFor({ question: 'parcels' })).not.toContain('## sample_data');
  });

  test('no control character reaches the text', async () => {
    const query = `SELECT *, '${CONTROLS.slice(1)}' FROM oddities`;
    await product.first.call('sql.query', { query, question: `a${CONTROLS}` });
    const { text } = await product.first.call('sql.query', {
      query,
      context_hint: 'schema+sample_data+history',
      format: 'text',
    });
    expect(text).toContain(String.raw`{'a\u0000\u001b\u007f\u009b\u2028\u202e\u2066'}`);
    expect(text).toContain('## history');
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u2028\u2029\p{Bidi_Control}]/u);
  });
});
