import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockEmbeddings, untilIndexed, vectorsIn, wordVectors } from '../support/embeddings';
import { describeProduct, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const SAME_MEANING = [
  'facture rechnungen',
  'entrepot lagerhallen',
  'refunds erstattung',
  'parking stellplatz',
  'churn abwanderung',
  'penicillin antibiotikum',
];
const ACME = { key: 'acme-key-0123456789abcdef' };
const OTHER = { key: 'other-key-0123456789abcdef' };

describeProduct('embeddings from an endpoint', () => {
  let endpoint: Awaited<ReturnType<typeof mockEmbeddings>>;
  let product: Product;
  let folder: string;

  beforeAll(async () => {
    endpoint = await mockEmbeddings(wordVectors(SAME_MEANING));
    folder = scratchFolder();
    mkdirSync(join(folder, 'handbook'));
    writeFileSync(join(folder, 'handbook', 'cars.md'), 'Parking is behind the gate.');
    sqliteFile(
      join(folder, 'erp.db'),
      `CREATE TABLE facture (id INTEGER PRIMARY KEY, montant REAL);
       CREATE TABLE entrepot (id INTEGER PRIMARY KEY, lieu TEXT);
       CREATE TABLE membre ( -- See secret_plans, or write to ada.lovelace@example.com
         id INTEGER PRIMARY KEY, nom TEXT, shoe_size INTEGER);
       CREATE TABLE secret_plans (id INTEGER PRIMARY KEY, takeover TEXT);
       INSERT INTO facture VALUES (1, 9.5); INSERT INTO entrepot VALUES (1, 'Lyon');
       INSERT INTO membre VALUES (1, 'Quillfeather', 44);`,
    );
    product = await startProduct({
      folder,
      ...ACME,
      config: {
        embeddings: endpoint.settings,
        sources: {
          erp: { type: 'sqlite', path: 'erp.db', hide: ['secret_*', 'membre.shoe_size'] },
          handbook: { type: 'files', path: 'handbook' },
        },
        keys: [
          { name: 'acme', tenant: 'acme', admin: true, ...ACME },
          { name: 'other', tenant: 'other', ...OTHER },
        ],
      },
    });
    await untilIndexed(product);
  });
  afterEach(() => void (endpoint.fault = undefined));

  const ask = (question: string, params = {}, caller = ACME) =>
    product.call('mcp.context', { question, ...params }, caller);
  const textFor = async (question: string, params = {}) =>
    (await ask(question, { format: 'text', ...params })).text;
  const search = async (question: string, params = {}, caller = ACME) =>
    (await ask(question, { context_hint: 'search', ...params }, caller)).context.search;
  const put = async (scope_id: string, documents: object[], caller = ACME) => {
    await product.call('documents.put', { scope_id, documents }, caller);
    await untilIndexed(product, caller);
  };

  test('a table is found by meaning, and explain says so', async () => {
    const { context, plan } = await ask('Rechnungen', { context_hint: 'schema', explain: true });
    expect(context.schema[0].table).toBe('facture');
    expect(JSON.stringify(plan.tables[0])).toContain('in meaning');
    expect(await textFor('Lagerhallen')).toMatch(/^entrepot\b/m);
    expect(endpoint.requests[0]!.url).toBe('/v1/embeddings');
    expect(endpoint.requests[0]!.headers.authorization).toBe('Bearer sk-test');
  });

  test('tables that only meaning points to are called a guess', async () => {
    const params = { context_hint: 'schema', limit: 1 };
    expect(await textFor('Lagerhallen', params)).toContain(
      'is a guess: these tables are only like',
    );
    expect(await textFor('Each lieu', params)).not.toContain('only like');
  });

  test('a question that is like nothing still matches nothing', async () => {
    expect(await textFor('zebra xylophone')).toContain('No table matches');
    expect(await search('zebra xylophone')).toEqual([]);
  });

  test('a new table is embedded, and little else', async () => {
    endpoint.sent.length = 0;
    sqliteFile(join(folder, 'erp.db'), 'CREATE TABLE refunds (id); INSERT INTO refunds VALUES (1)');
    await untilIndexed(product);
    expect(new Set(endpoint.sent)).toEqual(new Set(['refunds: id', 'refunds']));
    expect((await ask('Erstattung')).context.schema[0].table).toBe('refunds');
  });

  test('files and stored documents are found by meaning, within the filter', async () => {
    expect((await search('Stellplatz'))[0].text).toContain('Parking');
    await put('help', [
      { id: 'a', text: 'Refunds take a week.', metadata: { team: 'billing' } },
      { id: 'b', text: 'Lunch is at noon.' },
    ]);
    expect(await search('Erstattung', { scope_id: 'help' })).toMatchObject([{ id: 'a' }]);
    expect(await search('Erstattung', { scope_id: 'help', filter: { team: 'ops' } })).toEqual([]);
  });

  test("one tenant's documents neither move another's scores nor show in its status", async () => {
    const documents = ['Refunds take a week.', 'Refunds and parking, in a week.'];
    await put(
      'same',
      documents.map((text, id) => ({ id, text })),
    );
    const scores = async (limit: number) =>
      (await search('Erstattung week', { scope_id: 'same', limit })).map((hit) => hit.score);
    const before = await scores(5);
    let release;
    const held = new Promise<void>((resolve) => (release = resolve));
    endpoint.fault = () => held;
    const theirs = Array.from({ length: 20 }, (_, id) => ({ id, text: `Refunds ${id}` }));
    await product.first.call('documents.put', { scope_id: 'same', documents: theirs }, OTHER);
    await eventually(async () =>
      expect((await product.first.call('ops.status', {}, OTHER)).indexing).toMatchObject([
        { kind: 'vectors', of: 'passages', scope_id: 'same', done: 0, total: 20 },
      ]),
    );
    expect((await product.first.call('ops.status', {})).indexing).toEqual([]);
    release();
    await untilIndexed(product, OTHER);
    expect(before).toHaveLength(2);
    expect(await scores(6)).toEqual(before);
  });

  test('only changed text is embedded again, and deleted text loses its vector', async () => {
    const documents = [
      { id: 'a', text: 'First of a kind.' },
      { id: 'b', text: 'Second of a kind.' },
    ];
    await put('edits', documents);
    const count = vectorsIn(product.dataDir, 'documents-');
    endpoint.sent.length = 0;
    await put('edits', [
      { ...documents[0], metadata: { seen: true } },
      { id: 'b', text: 'Changed.' },
    ]);
    expect(new Set(endpoint.sent)).toEqual(new Set(['Changed.']));
    expect(vectorsIn(product.dataDir, 'documents-')).toBe(count);
    await product.call('documents.delete', { scope_id: 'edits', ids: ['a'] });
    expect(vectorsIn(product.dataDir, 'documents-')).toBe(count - 1);
    rmSync(join(folder, 'handbook', 'cars.md'));
    await eventually(() => expect(vectorsIn(product.dataDir, 'feed-')).toBe(0));
  });

  test('a verified query is recalled by meaning, for its tenant and until it is deleted', async () => {
    const queries = [{ question: 'Churn', sql: 'SELECT count(*) FROM membre' }];
    await product.call('knowledge.put', { source: 'erp', queries });
    await untilIndexed(product);
    expect(await textFor('Abwanderung')).toContain('SELECT count(*) FROM membre');
    expect(JSON.stringify(await ask('Abwanderung', {}, OTHER))).not.toContain('SELECT');
    expect(vectorsIn(product.dataDir, 'knowledge-')).toBe(1);
    const { entries } = await product.call('knowledge.list', { source: 'erp' });
    await product.call('knowledge.delete', { source: 'erp', ids: [entries[0].id] });
    expect(vectorsIn(product.dataDir, 'knowledge-')).toBe(0);
  });

  test("a chain's message is recalled by meaning, and erasing it or the chain removes vectors", async () => {
    const messages = Array.from({ length: 60 }, (_, at) => ({
      role: at % 2 ? 'assistant' : 'user',
      content:
        at === 10 ? 'No penicillin for me.' : `Line ${at}. ${'Idle talk goes on. '.repeat(8)}`,
    }));
    const { first } = product;
    await first.call('chain.create', { chain_id: 'talk' });
    const { ids } = await first.call('chain.append', {
      chain_id: 'talk',
      messages,
      format: 'openai',
    });
    await untilIndexed(product);
    const params = {
      chain_id: 'talk',
      format: 'openai',
      max_tokens: 700,
      question: 'Antibiotikum',
    };
    expect((await first.call('chain.render', params)).recalled).toContain(ids[10]);
    await first.call('chain.fork', { chain_id: 'talk', new_chain_id: 'copy' });
    const waiting = await first.call('chain.render', { ...params, chain_id: 'copy' });
    expect(waiting.repairs.map(({ kind }) => kind)).toContain('recall_by_words');
    await untilIndexed(product);
    expect(vectorsIn(product.dataDir, 'chain-')).toBe(120);
    await first.call('chain.erase', { chain_id: 'talk', id: ids[10] });
    expect(vectorsIn(product.dataDir, 'chain-')).toBe(118);
    await first.call('chain.delete', { chain_id: 'copy' });
    expect(vectorsIn(product.dataDir, 'chain-')).toBe(59);
    await first.call('chain.update', { chain_id: 'talk', id: ids[20], status: 'deleted' });
    expect(vectorsIn(product.dataDir, 'chain-')).toBe(58);
    await first.call('chain.update', { chain_id: 'talk', id: ids[22], action: 'hide' });
    await untilIndexed(product);
    expect(vectorsIn(product.dataDir, 'chain-')).toBe(57);
  });

  test('a request says when words alone answered it, and that reply is not kept', async () => {
    endpoint.fault = () => 503;
    const askOnce = async () =>
      (await product.first.call('mcp.context', { question: 'Rechnungen heute', format: 'text' }))
        .text;
    expect(await askOnce()).toContain('by words alone');
    endpoint.fault = () => new Promise(() => {});
    const slow = await textFor('facture totals', { context_hint: 'schema', timeout_ms: 3000 });
    expect(slow).toMatch(/^facture\b[^]*by words alone/m);
    endpoint.fault = undefined;
    expect(await askOnce()).not.toContain('by words alone');
  });

  test('the endpoint gets no secret, hidden name or stored value', async () => {
    const fresh = await mockEmbeddings();
    const text =
      'The Secret_Plans, its takeover and each shoe size. password: tr0ubador, ada.lovelace@example.com';
    const erp = {
      type: 'sqlite',
      path: join(folder, 'erp.db'),
      hide: ['secret_*', 'membre.shoe_size'],
    };
    const config = { embeddings: fresh.settings, sources: { erp } };
    const own = await startProduct({ mode: 'embedded', config });
    await own.call('documents.put', { documents: [{ id: 'a', text }] });
    await own.call('chain.create', { chain_id: 'c' });
    await own.call('chain.append', {
      chain_id: 'c',
      format: 'openai',
      messages: Array(12).fill({ role: 'user', content: text }),
    });
    await untilIndexed(own);
    await own.call('mcp.context', { question: `Who has ${text}` });
    const sent = fresh.sent.join('\n');
    expect(sent).toContain('Who has');
    expect(sent).toContain('membre');
    expect(sent).not.toMatch(/secret|plans|shoe|takeover|ubador|lovelace|Quillfeather/i);
  });
});
