import { HintgateError, type Statement } from '@hintgate/protocol';
import { MYSQL, MYSQL_MODES, POSTGRES, POSTGRES_STRINGS } from '@hintgate/sql/dialects';
import { tokensInSyntax } from '@hintgate/sql/tokens';
import fc from 'fast-check';
import { mysqlStatements } from '../mysql/statements';
import { postgresStatements } from '../postgres/statements';
import { untrustedStatement } from './statement';

const ENGINES = {
  postgres: { dialect: POSTGRES, statements: postgresStatements },
  mysql: { dialect: MYSQL, statements: mysqlStatements },
};
type ServerDialect = keyof typeof ENGINES;

const bound = async (
  dialect: ServerDialect,
  sql: string,
  args?: Statement['args'],
  syntax = ENGINES[dialect].dialect.syntax,
) => (await untrustedStatement({ sql, args, maxRows: 1 }, ENGINES[dialect])).bindFor!(syntax);

test('PostgreSQL gets one number for each name, and casts and slices are left alone', async () => {
  const { sql, params } = await bound('postgres', 'SELECT :a::int, tags[1:n], ARRAY[:b], :a', {
    a: 1,
    b: 'x',
  });
  expect(sql.replaceAll(' ', '')).toBe('SELECT$1::int,tags[1:n],ARRAY[$2],$1');
  expect(params).toEqual(['1', 'x']);
});

test('PostgreSQL gets a list as an array, and an object as JSON', async () => {
  const { params } = await bound('postgres', 'SELECT $1, $2', [['a"b', null, 'NULL'], { a: 1 }]);
  expect(params).toEqual([String.raw`{"a\"b",NULL,"NULL"}`, '{"a":1}']);
});

test('too few or too many args are refused', async () => {
  await expect(bound('postgres', 'SELECT $2', [1])).rejects.toThrow('2 placeholders');
  await expect(bound('mysql', 'SELECT ?', [1, 2])).rejects.toThrow('2 values');
  await expect(bound('mysql', 'SELECT :user_id', { userId: 1 })).rejects.toThrow('"userId"');
  await expect(bound('mysql', 'SELECT :constructor', {})).rejects.toThrow('"constructor"');
});

test.each([
  ['postgres', 'SELECT /* a /* b */ ; */ lo_orderkey, "into", t.into FROM t'],
  ['postgres', 'SELECT $f$ ; set_config $f$, u & 1 FROM t'],
  ['postgres', 'EXPLAIN (ANALYZE, FORMAT JSON) SELECT comment FROM t'],
  ['mysql', String.raw`SELECT 'it\'s', "a", 1--1 # ; DROP`],
  ['mysql', 'SELECT sys.name, mysql FROM systems sys'],
  ['mysql', 'DESCRIBE `update`'],
] as const)('%s accepts %s', async (dialect, sql) => {
  expect((await bound(dialect, sql)).sql).toBe(sql);
});

test.each([
  ['postgres', String.raw`SELECT U&"set\005fconfig"('a', 'b', false)`],
  ['postgres', "SELECT $é$'$é$, set_config('a', 'b', false) --'"],
  ['postgres', "SELECT E'a'\n'\\'', set_config('a', 'b', false) --'"],
  ['mysql', "SELECT 1 --\x01 '\n, get_lock(1, 0) -- '"],
  ['mysql', 'SELECT 1 --\u00a0, get_lock(1, 0)'],
  ['mysql', String.raw`SELECT 1 AS "a\", get_lock(1, 0) AS "b"`],
  ['mysql', 'SELECT * FROM `mysql` . user'],
  ['mysql', 'SELECT 1 FROM t, sys.session'],
  ['mysql', 'EXPLAIN FOR CONNECTION 1'],
] as const)('%s refuses %s', async (dialect, sql) => {
  await expect(bound(dialect, sql)).rejects.toThrow(HintgateError);
});

test.each([
  ['mysql', `SELECT "get_lock"('a', 0)`, MYSQL_MODES.ansiQuotes],
  ['mysql', 'SELECT * FROM "mysql"."user"', MYSQL_MODES.both],
  ['mysql', "SELECT 1 AS [a'], get_lock(1, 0) -- '", MYSQL_MODES.ansiQuotes],
  ['mysql', String.raw`SELECT 'a\', get_lock(1, 0) -- '`, MYSQL_MODES.noBackslashEscapes],
  ['postgres', String.raw`SELECT 'a\' -- ', setseed(0)`, POSTGRES_STRINGS.escaped],
] as const)('%s in another mode refuses %s', async (dialect, sql, syntax) => {
  await expect(bound(dialect, sql, undefined, syntax)).rejects.toThrow(HintgateError);
});

const pieces = fc.constantFrom(
  ...`' " \` \\ -- /* */ ; ? :a $1 $$ [ ] # E SELECT \0 \n`.split(' '),
  ' ',
);
const text = fc.array(pieces).map((parts) => parts.join(''));

test('any text that is bound on MySQL stays one string, in any mode', async () => {
  const staysOneString = async (value: string, syntax) => {
    const { sql } = await bound('mysql', 'SELECT?, 1', [value], syntax);
    const kinds = tokensInSyntax(sql, syntax).map(({ kind }) => kind);
    expect(kinds).toEqual(['word', 'string', 'symbol', 'number']);
  };
  const syntax = fc.constantFrom(...Object.values(MYSQL_MODES));
  await fc.assert(fc.asyncProperty(text, syntax, staysOneString), { seed: 7, numRuns: 400 });
});

test('any text is accepted or refused, and nothing else', async () => {
  const isHandled = async (sql: string, dialect: ServerDialect) => {
    try {
      return (await bound(dialect, `SELECT ${sql}`, { a: 1 })).sql.startsWith('SELECT');
    } catch (error) {
      return error instanceof HintgateError;
    }
  };
  const dialect = fc.constantFrom<ServerDialect>('postgres', 'mysql');
  await fc.assert(fc.asyncProperty(text, dialect, isHandled), { seed: 7, numRuns: 500 });
});

test('a statement of many slices is checked to its end', async () => {
  const list = `'a;b', /* ; */ 12345, `.repeat(5000);
  expect((await bound('mysql', `SELECT ${list} ?`, [7])).sql).toBe(`SELECT ${list} 7 `);
  await expect(bound('postgres', `SELECT ${list} setseed(0)`)).rejects.toThrow('setseed');
});
