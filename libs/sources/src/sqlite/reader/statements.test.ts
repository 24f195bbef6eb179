import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { columnsOf, Statements } from './statements';

const db = new Sqlite(':memory:').exec(`
  CREATE TABLE t (id INTEGER PRIMARY KEY, code TEXT, loose, "where" REAL);
  INSERT INTO t VALUES (1, '1', 1, 1), (2, '02', '2', 2.5), (3, 'it''s', NULL, 1000), (1000, 'a', 'A', 0);
  CREATE INDEX first ON t (loose) WHERE id = 1;
`);
afterAll(() => db.close());

function outcomeOf(compile) {
  try {
    const { statement, values = [], columns = columnsOf(statement) } = compile();
    return { columns, rows: statement.raw().all(...values) };
  } catch (error) {
    return (error as Error).message;
  }
}

test('look-ups that differ only in their values share one statement', () => {
  const statements = new Statements(db);
  const [one, other] = [`id = 1 AND code = '1'`, `id = 2 AND code = '02'`].map((where) =>
    statements.compile(`SELECT id FROM t WHERE ${where}`, []),
  );
  expect(other.statement).toBe(one.statement);
  expect(outcomeOf(() => other)).toMatchObject({ rows: [[2]] });
});

test('a kept statement gives the columns, rows and errors that a new one would', () => {
  const statements = new Statements(db);
  const literal = fc.constantFrom(
    ...`1 2 02 3 1000 1_000 1e3 2.5 0x1 9223372036854775808 -1 1+1 ? x'31' '1' '02' '2' 'a' 'a'||''
    'it''s' 't'.id 'open`.split(/\s+/),
    "'t' .id",
    "'a' COLLATE NOCASE",
  );
  const column = fc.constantFrom('id', 'code', 'loose', '"where"', 'missing');
  const comparison = fc
    .tuple(column, fc.constantFrom('=', '<=', '!=', '==', '>'), literal)
    .map((parts) => parts.join(' '));
  const form = fc.constantFrom(
    'SELECT * FROM t WHERE A',
    'SELECT A FROM t WHERE B;',
    'SELECT id, id FROM t WHERE A OR B ORDER BY 1',
    'SELECT * FROM (SELECT A FROM t WHERE B) WHERE 1 = 1',
    'SELECT count(*) FILTER (WHERE A) FROM t WHERE B',
    'SELECT id FROM t WHERE A UNION SELECT B FROM t',
    'SELECT id FROM t INDEXED BY first WHERE id = 1 AND A',
    'SELECT id FROM t WHERE A -- B',
  );
  fc.assert(
    fc.property(form, comparison, comparison, (text, first, second) => {
      const sql = text.replace(/\b[AB]\b/g, (place) => (place === 'A' ? first : second));
      expect(outcomeOf(() => statements.compile(sql, []))).toEqual(
        outcomeOf(() => ({ statement: db.prepare(sql) })),
      );
    }),
    { seed: 23, numRuns: 3000 },
  );
});
