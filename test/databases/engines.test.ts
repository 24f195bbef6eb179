import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFile, startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, scratchFolder } from '../support/scratch';
import { billing } from './billing';
import { escapes, FUNCTIONS } from './escapes';
import { createDatabase, MARIADB, POSTGRES, type ServerEngine } from './servers';
import { BIG_ID, NUMBERS, shop, type Dialect } from './shop';

const ENDLESS = 'SELECT count(*) AS endless FROM numbers a, numbers b, numbers c';

async function sqliteShop() {
  const folder = scratchFolder();
  const path = sqliteFile(join(folder, 'shop.db'), shop('sqlite'));
  const sql = async (statements: string): Promise<any[]> => (sqliteFile(path, statements), []);
  return { settings: { type: 'sqlite', path }, sql, folder };
}

/** Its role may write, so that nothing but the product stands in a write's way. */
async function serverShop(engine: ServerEngine) {
  const server = await engine.start();
  const statements = shop(engine.type) + FUNCTIONS[engine.type];
  const { settings, sql } = await createDatabase(engine, server, statements, engine.grantWriting);
  return { settings, sql, folder: server.folder };
}

for (const engine of [undefined, POSTGRES, MARIADB]) {
  const dialect: Dialect = engine?.type ?? 'sqlite';
  const by = <T>(sqlite: T, postgres: T, mysql: T) => ({ sqlite, postgres, mysql })[dialect];

  describeWith(engine?.programs ?? [], `a source on ${engine?.title ?? 'SQLite'}`, () => {
    let database: Omit<Awaited<ReturnType<typeof sqliteShop>>, 'settings'>;
    let settings: object;
    let product: Product;

    beforeAll(async () => {
      ({ settings, ...database } = engine ? await serverShop(engine) : await sqliteShop());
      const config = { sources: { shop: { ...settings, timeout_ms: 600_000 } } };
      product = await startProduct({ config, env: { TZ: 'America/New_York' } });
    });
    afterAll(() => product.stop());

    const query = (sql: string, params = {}) =>
      product.call('sql.query', { query: sql, ...params });
    const refusal = (sql: string, params = {}) =>
      product.fail('sql.query', { query: sql, ...params });
    const context = async (hint: string, params = {}) => {
      const all = { context_hint: hint, required: [hint], max_tokens: 100_000, ...params };
      return (await product.call('mcp.context', all)).context[hint];
    };
    const described = async (table: string) => (await context('schema', { table_name: table }))[0];
    const sampled = async (table: string) =>
      (await context('sample_data', { table_name: table }))[0].rows;
    const endlessOnServer = async () =>
      (engine ? await database.sql(engine.running) : []).filter(({ statement }) =>
        statement.includes('endless'),
      );

    test('a verified query or a term is served only if it compiles', async () => {
      const knowledge = join(scratchFolder(), 'knowledge.yaml');
      const queries = [
        { question: 'Squad sizes', sql: 'SELECT count(*) FROM users WHERE team_id = :team;' },
        { question: 'Squad mottos', sql: 'SELECT motto FROM teams' },
      ];
      const terms = [
        { term: 'squad', tables: ['teams'], sql: 'CAST(name AS char) IS NOT NULL' },
        { term: 'motto', tables: ['teams'], sql: 'upper(motto)' },
      ];
      writeFileSync(knowledge, JSON.stringify({ queries, terms }));
      const shop = { ...settings, knowledge, hide: by(['users.name'], [], []) };
      const other = await startProduct({ config: { sources: { shop } } });
      const served = async () => {
        const reply = await other.call('mcp.context', { question: 'Squad sizes and mottos' });
        return reply.context.knowledge.map((one: any) => one.question ?? one.term).sort();
      };
      expect(await served()).toEqual(['Squad sizes', 'squad']);
      await other.stop();
    });

    test('values are exact, and as the database writes them', async () => {
      const row = {
        id: BIG_ID,
        document: `{"id": ${BIG_ID}}`,
        version: '1.10',
        word: 'null',
        price: '12345678901234567890.10',
        ratio: 1.1,
        day: '2024-03-10',
        moment: '2024-03-10 02:30:00.125',
        span: '100:30:00',
        code: '123e4567-e89b-12d3-a456-426614174000',
        picture: `<BLOB 100000 bytes: ${'00'.repeat(16)}…>`,
      };
      expect((await query('SELECT * FROM exact')).data).toEqual([row]);
      const { id: _id, document: _document, price: _price, ...neverMasked } = row;
      expect(await sampled('exact')).toMatchObject([neverMasked]);
      const [edge, text] = by(
        ['9e999', 'Inf'],
        ["'infinity'::timestamp", 'infinity'],
        ["CAST('0000-00-00' AS date)", '0000-00-00'],
      );
      expect((await query(`SELECT ${edge} AS edge`)).data).toEqual([{ edge: text }]);
    });

    test('columns named alike are both there, and so are the names of no rows', async () => {
      const joined = await query(
        'SELECT u.name, t.name FROM users u JOIN teams t ON t.id = team_id WHERE u.id = 2',
      );
      expect(joined.data).toEqual([{ name: '张三', name_2: 'Lagos' }]);
      expect(await query('SELECT id FROM users WHERE id < 0')).toMatchObject({
        columns: [{ name: 'id', type: expect.stringMatching(/^int/i) }],
        data: [],
      });
    });

    test('valid reads run', async () => {
      const percentile = by(
        'percentile_cont(id, 0.5)',
        'percentile_cont(0.5) WITHIN GROUP (ORDER BY id)',
        'percentile_cont(0.5) WITHIN GROUP (ORDER BY id) OVER ()',
      );
      const reads = [
        'VALUES (1)',
        `SELECT ${percentile} FROM users`,
        'SELECT 1;',
        '-- first\nSELECT 1; -- last',
        "SELECT 'DELETE FROM users; set_config() INTO' AS text, replace('a', 'a', 'b')",
        'EXPLAIN SELECT * FROM users',
        ...by(
          [],
          ['TABLE teams', '(SELECT 1) UNION (SELECT 2)', 'SHOW timezone'],
          ['DESCRIBE users', 'SHOW TABLES'],
        ),
      ];
      for (const sql of reads) expect((await query(sql)).data).not.toEqual([]);
    });

    test('args bind by position and by name, and stay values', async () => {
      const text = String.raw`'; DELETE FROM teams -- \' \\ ? :name $1`;
      const positions = by('? AS text, ? AS', '$1::text AS text, $2::int AS', '? AS text, ? AS');
      expect((await query(`SELECT ${positions} nought`, { args: [text, null] })).data).toEqual([
        { text, nought: null },
      ]);
      const named =
        "SELECT ':id' AS kept, name FROM users WHERE id = :id AND team_id = :id AND name = :name";
      expect((await query(named, { args: { id: 2, name: '张三' } })).data).toEqual([
        { kept: ':id', name: '张三' },
      ]);
      expect((await refusal(named, { args: { id: 2 } })).code).toBe(-32602);
    });

    test('no form of statement escapes the cap on rows', async () => {
      // Each would have hundreds of millions of rows, so finishing shows that fetching stopped.
      const pairs = 'SELECT a.n FROM numbers a, numbers b';
      for (const sql of [
        pairs,
        `/* LIMIT 1 */ ${pairs} -- LIMIT 1`,
        `WITH few AS (SELECT 1 AS n LIMIT 1) ${pairs}, few`,
        `SELECT 0 AS n UNION ALL ${pairs}`,
        `${pairs} LIMIT 800000000`,
      ]) {
        const { data, truncated } = await query(sql, { max_rows: 7 });
        expect({ sql, rows: data.length, truncated }).toEqual({ sql, rows: 7, truncated: true });
      }
      expect((await query('SELECT id FROM teams', { max_rows: 2 })).truncated).toBe(false);
    });

    test('huge cells are cut, and the reply says so', async () => {
      const long = by('hex(zeroblob(500000))', "repeat('0', 1000000)", "repeat('0', 1000000)");
      const reply = await query(`SELECT ${long} AS text FROM numbers`);
      expect(reply.truncated).toBe(true);
      expect(JSON.stringify(reply)).toMatch(/Fetching stopped/);
      expect(JSON.stringify(reply).length).toBeLessThan(9_000_000);
      expect((await query('SELECT 1 AS one')).data).toEqual([{ one: 1 }]);
    });

    test('an endless query holds up no one else, and dies at its deadline', async () => {
      const endless = refusal(ENDLESS, { timeout_ms: 300 });
      expect((await query('SELECT 1 AS one')).data).toEqual([{ one: 1 }]);
      expect((await endless).code).toBe(-32007);
      await eventually(async () => expect(await endlessOnServer()).toEqual([]));
    });

    test('nothing gets past read-only', async () => {
      const file = join(database.folder, 'written');
      for (const sql of escapes(dialect, file)) {
        const { code, data } = await refusal(sql);
        expect({ sql, code, reason: data.reason }).toEqual({
          sql,
          code: -32602,
          reason: expect.stringMatching(
            sql.includes(';') ? /not_read_only|multiple_statements/ : /not_read_only/,
          ),
        });
      }
      expect(existsSync(file)).toBe(false);
      expect((await query('SELECT count(*) AS n FROM numbers')).data).toEqual([{ n: NUMBERS }]);
      expect((await refusal('SELECT * FROM made')).data.reason).toBe('unknown_table');
    });

    test('bad SQL gets its cause and the nearest name, and cuts no one off', async () => {
      const cases = [
        [
          'SELECT * FROM usres',
          'unknown_table',
          `Did you mean ${engine === MARIADB ? '`users`' : '"users"'}?`,
        ],
        [
          'SELECT nmae FROM users',
          'unknown_column',
          `Did you mean ${engine === MARIADB ? '`name`' : '"name"'}?`,
        ],
        [
          'SELECT u.emial FROM users u',
          'unknown_column',
          `Did you mean ${engine === MARIADB ? '`email`' : '"email"'}?`,
        ],
        ['SELECT FROM WHERE', 'sql_error', 'syntax'],
      ];
      for (const [sql, reason, text] of [...cases, ...cases]) {
        expect(await refusal(sql!)).toMatchObject({
          data: { reason },
          message: expect.stringContaining(text!),
        });
      }
    });

    test('the schema has views, generated columns, enums, comments, keys and indexes', async () => {
      const users = await described('users');
      const column = (name: string) => users.columns.find((it: any) => it.name === name);
      expect(users).toMatchObject({
        comment: 'People who log in',
        primary_key: ['id'],
        foreign_keys: [{ columns: ['team_id'], table: 'teams', references: ['id'] }],
        indexes: expect.arrayContaining([{ name: 'by_name', columns: ['name'], unique: true }]),
        ddl: expect.stringContaining('CREATE TABLE users'),
      });
      expect(column('name')).toMatchObject({ not_null: true, comment: 'In full' });
      expect(column('twice').generated).toMatch(/id.? \* 2/);
      expect(column('mood').values).toEqual(['glad', "it's fine"]);
      expect(await described('user_names')).toMatchObject({
        kind: 'view',
        columns: [{ name: 'name' }],
      });
      if (dialect !== 'postgres') return;
      expect((await described('team_sizes')).kind).toBe('materialized_view');
    });

    test('every table is listed, whatever its name', async () => {
      const names = (await context('schema')).map(({ table }: any) => table);
      expect(names.filter((name: string) => name.startsWith('filler_'))).toHaveLength(54);
      expect(await sampled('Order Details')).toEqual([{ 'Unit Price': 3, select: 'x' }]);
      expect(await sampled('订单')).toEqual([{ 客户: '李四' }]);
      expect(await sampled('sqlitestuff')).toEqual([{ id: 1 }]);
      const { sql_name, columns } = await described('Order Details');
      const spelled = columns.map((column: any) => column.sql_name ?? column.name);
      expect((await query(`SELECT ${spelled} FROM ${sql_name}`)).data).toEqual([
        { 'Unit Price': 3, select: 'x' },
      ]);
    });

    test('a large table has an estimate and a varied, repeatable sample', async () => {
      const { row_estimate } = await described('numbers');
      expect(Math.abs(row_estimate / NUMBERS - 1)).toBeLessThan(0.3);
      const rows = await sampled('numbers');
      expect(rows).toHaveLength(5);
      expect(rows.at(-1).n - rows[0].n).toBeGreaterThan(NUMBERS / 2);
      await database.sql('INSERT INTO filler_0 VALUES (1)');
      expect(await sampled('numbers')).toEqual(rows);
    });

    test('samples are masked, a stored value finds its table, and history follows', async () => {
      expect(JSON.stringify(await sampled('users'))).not.toContain('ada.lovelace');
      await eventually(async () => {
        expect((await context('schema', { question: 'Who is in Reykjavik?' }))[0].table).toBe(
          'teams',
        );
      });
      await query('SELECT max(id) FROM teams', { scope_id: 'own' });
      expect(await context('history', { scope_id: 'own' })).toMatchObject([
        { query: 'SELECT max(id) FROM teams' },
      ]);
    });

    test('masking follows a secret through views, functions, query sources, search and errors', async () => {
      const views = {
        renamed: 'SELECT who, password AS p FROM accounts',
        stacked: `SELECT who, ${by("p || '!'", "p || '!'", "concat(p, '!')")} AS q FROM renamed`,
        united: 'SELECT who, who AS q FROM accounts UNION ALL SELECT who, password FROM accounts',
        common: 'WITH c(who, x) AS (SELECT who, password FROM accounts) SELECT * FROM c',
        packed: `SELECT who, ${by('json_array(p)', 'r', 'json_array(p)')} AS j FROM renamed r`,
        gathered: `SELECT who, ${by('json_group_array(p)', 'json_agg(r)', 'json_arrayagg(p)')} AS j FROM renamed r GROUP BY who`,
        chained: 'SELECT who, parent FROM accounts, renewals',
        ...(engine && { called: 'SELECT who, fetched() AS f FROM accounts' }),
      };
      const read = 'SELECT max(password) FROM accounts';
      await database.sql(
        `CREATE TABLE accounts (who text, password text); INSERT INTO accounts VALUES ('Ann', 'plainword');
         CREATE TABLE renewals (token text, parent text); INSERT INTO renewals VALUES ('x3jd8wq2pzla', 'k4mzq7xw2bnd');
         ${by('', `CREATE FUNCTION fetched() RETURNS text LANGUAGE sql AS '${read}';`, `CREATE FUNCTION fetched() RETURNS text RETURN (${read});`)}
         ${Object.entries(views)
           .map(([name, sql]) => `CREATE VIEW ${name} AS ${sql}`)
           .join(';')}`,
      );
      const on = (sql: string, more = {}) => ({ type: 'query', source: 'shop', sql, ...more });
      const failing = by(`json_extract('{}', password)`, 'password::int', `~0 + length(password)`);
      const sources = {
        shop: { ...settings, exclude: ['renamed'] },
        ...Object.fromEntries(
          Object.keys(views).map((name) => [name, on(`SELECT * FROM ${name}`)]),
        ),
        indexed: on('SELECT who AS title, p AS text FROM renamed', { index: true }),
        failing: on(`SELECT ${failing} AS n FROM accounts`),
        misspelt: on('SELECT whoo FROM accounts'),
      };
      const own = await startProduct({ config: { sources } });
      const ask = async (context_hint: string, params = {}) =>
        JSON.stringify(
          (await own.post({ method: 'mcp.context', params: { context_hint, ...params } })).body,
        );
      const seen: Record<string, string> = {
        search: await ask('search', { question: 'Ann plainword' }),
      };
      for (const name of Object.keys(views)) {
        seen[`rows of ${name}`] = await ask(name);
        if (name !== 'renamed')
          seen[`sample of ${name}`] = await ask('sample_data', { table_name: name });
      }
      const failure = await ask('failing');
      const faulty = Object.entries(seen).filter(
        ([, text]) => /plainword|k4mz/.test(text) || !text.includes('Ann'),
      );
      expect(
        faulty.map(([name]) => name).concat(failure.includes('plainword') ? 'error' : []),
      ).toEqual([]);
      expect(failure).toContain('may quote stored data');
      expect(await ask('misspelt')).toContain('whoo');
      await own.stop();
    });

    test('a row or a foreign key changed from outside is seen by the next request', async () => {
      await database.sql('CREATE TABLE pets (owner int); INSERT INTO pets VALUES (1)');
      expect(await sampled('pets')).toEqual([{ owner: 1 }]);
      await database.sql('UPDATE pets SET owner = 2');
      expect(await sampled('pets')).toEqual([{ owner: 2 }]);
      const key = 'FOREIGN KEY (owner) REFERENCES users (id)';
      await database.sql(
        engine
          ? `ALTER TABLE pets ADD ${key}`
          : `DROP TABLE pets; CREATE TABLE pets (owner int, ${key})`,
      );
      expect((await described('pets')).foreign_keys).toMatchObject([{ table: 'users' }]);
    });

    test('a line gives code meanings, spans and null columns, and only what is true of all rows', async () => {
      await database.sql(billing(dialect));
      // A new gateway reads the tables at once, where a running one may take half a minute.
      const include = ['bill*', 'code_values', 'hits'];
      const fresh = await startProduct({ config: { sources: { shop: { ...settings, include } } } });
      const lineOf = async (table: string) => {
        const { text } = await fresh.call('sql.query', {
          query: `SELECT * FROM ${table} LIMIT 0`,
          context_hint: 'schema',
          format: 'text',
        });
        const line = text.split('\n').find((it: string) => it.startsWith(`${table} (`));
        return line
          .replace(/^.*?: /, '')
          .replace(/\b(?:INT|integer)\b/g, 'int')
          .split(/, (?=\w+ )/);
      };
      await eventually(async () => {
        expect(await lineOf('bills')).toEqual([
          'id int PK',
          "state_id int ->bill_states.id {1=Draft,2='Paid, late'}",
          'outlet int {10=Web,20=Shop} (inferred from code_values)',
          'pay_status int {0,3}',
          'billed_on date 2023-01-02..2024-05-06',
          'birth_date date',
          `total ${by('decimal', 'numeric', 'decimal')}`,
          'scan always null',
          expect.stringMatching(/^extra \w+$/),
          'void_reason always null',
        ]);
        expect(await lineOf('bill_note_types')).toEqual([
          'note_type_id int PK',
          'clerk_id int ->bill_clerks.id',
          expect.stringMatching(/^printed varchar \{'0','1'\}$/i),
          expect.stringMatching(/^tag_ids varchar \(comma-separated ids\)/i),
          expect.stringMatching(/^price varchar(?! \()/i),
        ]);
        expect(await lineOf('hits')).toEqual([
          'n int PK',
          'left_on date',
          'hit_on date 2019-12-31..2020-12-31',
          by('status int {0,1,…}', 'status int {0,1,7,…}', 'status int {0,1,7,…}'),
          'spare int',
        ]);
      });
      const { context } = await fresh.call('mcp.context', { table_name: 'bills' });
      await fresh.stop();
      expect(context.schema[0].columns).toMatchObject([
        { name: 'id' },
        { code_meanings: { table: 'bill_states', complete: true } },
        { code_meanings: { codes: [{ code: 10, meaning: 'Web' }, { code: 20 }] } },
        { codes_in_use: { codes: [0, 3], complete: true } },
        { span: { first: '2023-01-02', last: '2024-05-06' } },
        { name: 'birth_date' },
        by({}, { type: 'fee', base_type: 'numeric(10,2)' }, {}),
        { always_null: true },
        { name: 'extra' },
        { always_null: true },
      ]);
    });

    if (!engine) return;

    test('a caller who hangs up stops the statement on the server', async () => {
      const caller = new AbortController();
      const params = { query: ENDLESS, timeout_ms: 600_000 };
      const asking = product.call('sql.query', params, { signal: caller.signal }).catch(() => {});
      await eventually(async () => expect(await endlessOnServer()).not.toEqual([]));
      caller.abort();
      await asking;
      await eventually(async () => expect(await endlessOnServer()).toEqual([]));
    });

    test('a session keeps nothing for the next caller', async () => {
      const tryLock = dialect === 'postgres' ? 'pg_try_advisory_lock(7)::int' : "GET_LOCK('7', 0)";
      const isFree = async () =>
        expect(await database.sql(`SELECT ${tryLock} AS free`)).toEqual([{ free: 1 }]);
      await query('SELECT linger()');
      await eventually(isFree);
      await refusal('SELECT linger(), (SELECT id FROM teams)');
      await eventually(isFree);
      if (dialect !== 'mysql') return;
      await query('SELECT @kept := 1');
      expect((await query('SELECT @kept AS kept')).data).toEqual([{ kept: null }]);
    });
  });
}
