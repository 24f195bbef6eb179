import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openEmbedder, VectorSets } from '@hintgate/embeddings/open';
import { mockEmbeddings, untilIndexed, vectorsIn, wordVectors } from '../support/embeddings';
import { sqliteFile, startProduct } from '../support/product';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';

const NOTHING_HIDDEN = { known: [], isComplete: true, complete: async () => {} };
const CHAIN = { kind: 'chain', tenant: 't', scope: 's', name: 'c' } as const;

function open(settings) {
  const log = { info() {}, warn() {} } as any;
  const embedder = openEmbedder(settings, NOTHING_HIDDEN, log);
  onCleanUp(() => embedder.close());
  return { embedder, sets: new VectorSets(embedder, scratchFolder()) };
}

test('while the model is down, its problem stays told, and unwanted texts are let go', async () => {
  const mock = await mockEmbeddings();
  mock.fault = () => 401;
  const { embedder, sets } = open(mock.settings);
  await eventually(() => expect(embedder.problem).toContain('401'));
  const replaced = sets.replace(CHAIN, ['one']);
  const abandoned = sets.replace(CHAIN, ['two']);
  expect(await replaced).toBeUndefined();
  sets.abandon(CHAIN);
  expect(await abandoned).toBeUndefined();
  expect(sets.indexing).toEqual([]);
  expect(embedder.problem).toContain('401');
});

test('a text that is erased while it waits for its turn is never sent', async () => {
  const mock = await mockEmbeddings();
  const { embedder, sets } = open(mock.settings);
  await embedder.ready;
  let release;
  mock.fault = () => new Promise<void>((resolve) => (release = resolve));
  const ahead = sets.add({ ...CHAIN, name: 'ahead' }, ['ahead']);
  const erased = sets.add(CHAIN, ['erased']);
  await eventually(() => expect(mock.sent).toContain('ahead'));
  await sets.replace(CHAIN, []);
  mock.fault = undefined;
  release();
  await Promise.all([ahead, erased]);
  expect(mock.sent).not.toContain('erased');
});

test('a request that got no vector for its search does not ask again for its tables', async () => {
  const mock = await mockEmbeddings();
  const config = { embeddings: mock.settings, sources: { demo: { type: 'demo' } } };
  const product = await startProduct({ config });
  await product.call('documents.put', { documents: [{ id: 'a', text: 'Customers come first.' }] });
  await untilIndexed(product);
  mock.fault = () => 503;
  const question = 'Which customers come first?';
  const { text } = await product.call('mcp.context', { question, format: 'text' });
  expect(text).toMatch(/Ranked by words alone[^]*Searched by words alone/);
  expect(mock.sent.filter((sent) => sent === question)).toHaveLength(1);
});

test('a model that gives every text the same vector is not used', async () => {
  const { embedder } = open((await mockEmbeddings(() => [1, 2, 3])).settings);
  await eventually(() => expect(embedder.problem).toContain('the same vector'));
  expect(embedder.version).toBeNull();
});

test('hidden names stay unsent before their database is read, across cuts, and after a broken edit', async () => {
  const mock = await mockEmbeddings();
  const folder = scratchFolder();
  sqliteFile(
    join(folder, 'real.db'),
    'CREATE TABLE a (id); CREATE TABLE wages (id); CREATE VIEW payroll AS SELECT * FROM wages',
  );
  // It starts as a database does, but cannot be read.
  writeFileSync(join(folder, 'erp.db'), readFileSync(join(folder, 'real.db')).fill('x', 100));
  const erp = { type: 'sqlite', path: 'erp.db', hide: ['wages'] };
  const config = { embeddings: mock.settings, sources: { erp } };
  const product = await startProduct({ folder, config });
  const put = (text: string) => product.call('documents.put', { documents: [{ id: 'a', text }] });
  await put('First the payroll.');
  await eventually(async () =>
    expect(JSON.stringify(await product.call('ops.status', {}))).toContain('hidden names'),
  );
  await product.call('mcp.context', { question: 'payroll', context_hint: 'search' });
  renameSync(join(folder, 'real.db'), join(folder, 'erp.db'));
  await untilIndexed(product);
  await put('Card 4111 1111 1111 1111 '.repeat(1000));
  await untilIndexed(product);
  product.writeConfig({ ...config, sources: { erp: { ...erp, hide: ['wages', 'a'], typo: 1 } } });
  await product.first.logged(({ msg }) => msg.includes('config is broken'));
  await put('Then the payroll and wages.');
  await untilIndexed(product);
  expect(mock.sent).toEqual(expect.arrayContaining(['First the ….', 'Then the … and ….']));
  expect(mock.sent.join('\n')).not.toMatch(/payroll|wages|111/);
});

test('vectors that are lost under a running gateway are made again, and those of chains outlast it', async () => {
  const mock = await mockEmbeddings(wordVectors(['refunds erstattung']));
  const options = { folder: scratchFolder(), config: { embeddings: mock.settings, sources: {} } };
  const product = await startProduct(options);
  await product.call('documents.put', { documents: [{ id: 'a', text: 'Refunds take a week.' }] });
  const passages = join(product.dataDir, 'vectors', 'passages');
  const textFor = async (question: string) =>
    (await product.call('mcp.context', { question, context_hint: 'search', format: 'text' })).text;
  const faults = [rmSync, (path: string) => writeFileSync(path, 'Damaged. '.repeat(500))];
  for (const [at, lose] of faults.entries()) {
    await untilIndexed(product);
    lose(join(passages, readdirSync(passages)[0]!));
    expect(await textFor(`week ${at}`)).toMatch(/Refunds take[^]*by words alone/);
    await untilIndexed(product);
    expect(await textFor(`Erstattung ${at}`)).toContain('Refunds take');
  }

  mock.fault = () => 401;
  const unmatched = await product.call('mcp.context', { question: 'Erstattung?', format: 'text' });
  expect(unmatched.text).toContain('by words alone');
  await product.first.logged(({ error }) => error?.includes('401'));
  mock.fault = undefined;

  const chain = { chain_id: 'c', format: 'openai' };
  const messages = Array.from({ length: 40 }, (_, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    content: `Line ${at}. ${'Idle talk goes on. '.repeat(8)}`,
  }));
  await product.call('chain.create', { chain_id: 'c' });
  await product.call('chain.append', { ...chain, messages });
  await untilIndexed(product);
  await product.stop();
  const again = await startProduct(options);
  await untilIndexed(again);
  const { repairs } = await again.call('chain.render', {
    ...chain,
    max_tokens: 500,
    question: 'a',
  });
  expect(repairs.map(({ kind }) => kind)).not.toContain('recall_by_words');
});

test('a database that is taken out of the config loses its vectors, and the others keep theirs', async () => {
  const { settings: embeddings } = await mockEmbeddings();
  const [shop, zoo] = ['orders', 'lions'].map((table) => ({
    type: 'sqlite',
    path: sqliteFile(join(scratchFolder(), 'one.db'), `CREATE TABLE ${table} (id)`),
  }));
  const product = await startProduct({
    mode: 'embedded',
    config: { embeddings, sources: { shop, zoo } },
  });
  const queries = [{ question: 'How many lions?', sql: 'SELECT count(*) FROM lions' }];
  await product.call('knowledge.put', { source: 'zoo', queries });
  await untilIndexed(product);
  const counts = () => ['tables-', 'knowledge-'].map((kind) => vectorsIn(product.dataDir, kind));
  expect(counts()).toEqual([4, 1]);
  product.writeConfig({ embeddings, sources: { shop } });
  await eventually(() => expect(counts()).toEqual([2, 0]));
});
