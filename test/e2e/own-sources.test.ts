import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeProduct, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const MODULES = {
  versioned: `import { appendFileSync, readFileSync } from 'node:fs';
    export default {
      params: { area: { description: 'A part of the plant' } },
      version: () => readFileSync('edition', 'utf8'),
      resolve({ params, tenant }) {
        appendFileSync('calls', '.');
        return { area: params.area, tenant, edition: readFileSync('edition', 'utf8'), big: 2n ** 64n };
      },
    };`,
  dependent: `import { defineSource } from 'hintgate';
    export default defineSource({
      dependsOn: ['versioned', 'schema'],
      resolve: ({ context }) => [{ area: context.versioned.area, tables: context.schema.map((item) => item.table) }],
    });`,
  throwing: `export default { resolve() { Promise.reject('untraceable'); setTimeout(() => { throw new Error('later'); }); throw new Error('no tags today'); } };`,
  edited: `export default { resolve: () => ({ draft: 1 }) };`,
  unloadable: `throw new Error('broken at the top');`,
  waiting: `import { writeFileSync } from 'node:fs';
    export default { resolve: ({ signal }) => new Promise(() => signal.addEventListener('abort', () => writeFileSync('aborted', signal.reason.reason))) };`,
};

describeProduct("a team's own sources", () => {
  const folder = scratchFolder();
  const at = (name: string) => join(folder, name);
  let product: Product;
  let sources: Record<string, object>;

  beforeAll(async () => {
    sqliteFile(
      at('app.db'),
      `CREATE TABLE usage (id INTEGER PRIMARY KEY, project TEXT, note TEXT, email TEXT, password TEXT, salary INTEGER);
       INSERT INTO usage VALUES (1, 'p1', 'checkout button misaligned', 'someone@example.com', 'hunter2-hunter2', 5),
                                (2, 'p2', 'login timeout on mobile', 'other@example.com', 'letmein-letmein', 6);`,
    );
    writeFileSync(at('edition'), '1');
    for (const [name, code] of Object.entries(MODULES)) writeFileSync(at(`${name}.mjs`), code);
    const query = (sql: string, more = {}) => ({ type: 'query', source: 'app', sql, ...more });
    sources = {
      app: { type: 'sqlite', path: 'app.db', hide: ['usage.salary'] },
      recent: query('SELECT note, email, password AS pw FROM usage WHERE project = :project_id'),
      first: query('SELECT id FROM usage', { max_rows: 1 }),
      dice: query('SELECT random() AS roll'),
      pay: query('SELECT salary FROM usage'),
      notes: query("SELECT id, note || ' from ' || email AS text FROM usage", { index: true }),
      some_notes: query("SELECT id, 'plenty' AS text FROM usage", { index: true, max_rows: 1 }),
      ...Object.fromEntries(
        Object.keys(MODULES).map((name) => [name, { type: 'module', path: `${name}.mjs` }]),
      ),
      waiting: { type: 'module', path: 'waiting.mjs', timeout_ms: 500 },
    };
    product = await startProduct({ folder, config: { sources } });
  });
  const ask = (hint: string, params: object = {}) =>
    product.call('mcp.context', { context_hint: hint, ...params });

  describe('query', () => {
    test('binds its params, and masks as its database does, through an alias too', async () => {
      const [row, ...others] = (await ask('recent', { projectId: 'p1' })).context.recent;
      expect([row.note, row.context_source, others]).toEqual([
        'checkout button misaligned',
        'recent',
        [],
      ]);
      expect(JSON.stringify(row)).not.toMatch(/someone|hunter2/);
      expect((await ask('recent', { project_id: "' OR 1=1 --" })).context.recent).toEqual([]);
    });

    test('cannot read what its database hides, and states a cut', async () => {
      const { context, hints } = await ask('pay+first');
      expect([Object.keys(context), hints.pay.status]).toEqual([['first'], 'failed']);
      expect(hints.first.notes).toEqual(['More rows exist than these 1.']);
    });

    test('is cached until a write, unless it could change by itself', async () => {
      const read = () => ask('recent+dice', { project_id: 'p2' });
      await eventually(async () => expect((await read()).hints.recent.cached).toBe(true));
      expect((await read()).hints.dice.cached).toBe(false);
      sqliteFile(at('app.db'), "INSERT INTO usage (project, note) VALUES ('p2', 'new')");
      expect((await read()).context.recent).toHaveLength(2);
    });

    test('with index, feeds search with masked rows that are kept current', async () => {
      const found = async (question: string) => (await ask('search', { question })).context.search;
      const [hit] = await eventually(async () => {
        const hits = await found('login timeouts');
        expect(hits).toMatchObject([{ id: '2', context_source: 'notes' }]);
        return hits;
      });
      expect(hit.text).not.toContain('other@');
      sqliteFile(at('app.db'), "UPDATE usage SET note = 'printer jam' WHERE id = 2");
      await eventually(async () =>
        expect(await found('printer login')).toMatchObject([
          { id: '2', text: expect.stringContaining('jam') },
        ]),
      );
    });

    test('with index, a search says that rows were left out', async () => {
      const { context, hints } = await ask('search', { question: 'plenty' });
      expect(context.search).toHaveLength(1);
      expect(hints.search.notes).toEqual([
        '[Only the first 1 rows of "some_notes" were searched.]',
      ]);
    });
  });

  describe('module', () => {
    test('gets its params and the hints it depends on, each resolved once', async () => {
      const { context } = await ask('dependent+versioned', { area: 'north' });
      expect(context).toEqual({
        dependent: [{ area: 'north', tables: ['usage'], context_source: 'dependent' }],
        versioned: {
          area: 'north',
          tenant: 'default',
          edition: '1',
          big: '18446744073709551616',
          context_source: 'versioned',
        },
      });
      expect(readFileSync(at('calls'), 'utf8')).toBe('.');
    });

    test('is cached by its version', async () => {
      await eventually(async () =>
        expect((await ask('versioned', { area: 'north' })).hints.versioned.cached).toBe(true),
      );
      writeFileSync(at('edition'), '2');
      expect((await ask('versioned', { area: 'north' })).context.versioned.edition).toBe('2');
    });

    test('is loaded again when its file changes, unless the change breaks it', async () => {
      const drafts = () =>
        Promise.all(
          product.gateways.map(async (gateway) => {
            return (await gateway.call('mcp.context', { required: 'edited' })).context.edited.draft;
          }),
        );
      const second = MODULES.edited.replace('1', '2');
      writeFileSync(at('edited.mjs'), second);
      await eventually(async () => expect(new Set(await drafts())).toEqual(new Set([2])));
      writeFileSync(at('edited.mjs'), 'export default {');
      await product.first.logged(({ error }) => error?.includes('edited.mjs does not load'));
      expect(new Set(await drafts())).toEqual(new Set([2]));
      writeFileSync(at('edited.mjs'), second);
    });

    test('that throws or hangs costs only its hint', async () => {
      const { hints } = await ask('throwing+unloadable+waiting+schema');
      expect(hints).toMatchObject({
        throwing: { status: 'failed', message: expect.stringContaining('no tags today') },
        unloadable: { status: 'failed', message: expect.stringContaining('broken at the top') },
        waiting: { status: 'timeout' },
        schema: { status: 'ok' },
      });
      expect(readFileSync(at('aborted'), 'utf8')).toBe('source_timeout');
    });
  });

  test('a changed config takes effect with no failed request, and a broken one does not', async () => {
    let changing = true;
    const load = (async () => {
      let answered = 0;
      for (; changing; answered++)
        await product.call('sql.query', { query: 'SELECT 1 FROM usage', required: 'schema' });
      return answered;
    })();
    const added = { type: 'query', source: 'app', sql: 'SELECT 7 AS seven' };
    product.writeConfig({
      sources: { ...sources, app: { ...sources.app, timeout_ms: 9000 }, added },
    });
    await eventually(async () => {
      for (const gateway of product.gateways)
        await gateway.call('mcp.context', { required: 'added' });
    });
    product.writeConfig({ sources: { app: { type: 'sqlit' } } });
    const { msg } = await product.first.logged(({ error }) => error?.includes('sources.app.type'));
    changing = false;
    expect(await load).toBeGreaterThan(0);
    expect(msg).toContain('old one stays');
    expect((await ask('added')).context.added).toMatchObject([{ seven: 7 }]);
  });
});
