import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from '@hintgate/text/tokens';
import { describeProduct, startProduct, type Product } from '../support/product';
import { eventually } from '../support/scratch';

const keys = [
  { name: 'acme', key: 'acme-0123456789abcdef', tenant: 'acme' },
  { name: 'other', key: 'other-0123456789abcdef', tenant: 'other' },
  { name: 'reader', key: 'reader-0123456789abcdef', tenant: 'acme', readonly: true },
];
const [acme, other, reader] = keys.map(({ key }) => ({ key }));

describeProduct('stored documents', () => {
  let product: Product;
  beforeAll(async () => {
    product = await startProduct({ config: { keys }, key: acme!.key, workers: 0 });
  });
  const put = (scope_id, documents, caller?) =>
    product.call('documents.put', { scope_id, documents }, caller);
  const ask = (scope_id, question, more = {}, caller?) =>
    product.call(
      'mcp.context',
      { context_hint: 'search', required: 'search', scope_id, question, ...more },
      caller,
    );
  const search = async (...args: Parameters<typeof ask>) => (await ask(...args)).context.search;
  const ids = async (...args: Parameters<typeof ask>) =>
    (await search(...args)).map(({ id }) => id);

  test('with nothing stored, a search is empty and makes no index', async () => {
    expect(await search('empty', 'anything')).toEqual([]);
    expect(existsSync(join(product.dataDir, 'search'))).toBe(false);
  });

  test('the next search sees each put and each delete', async () => {
    for (const text of ['first wording', 'second wording', 'third wording']) {
      expect(await put('fresh', [{ id: 7, title: 'Note', text, type: 'api' }])).toEqual({
        stored: 1,
      });
      expect(await search('fresh', 'wording')).toEqual([
        { id: '7', title: 'Note', text, type: 'api', score: 1, context_source: 'documents' },
      ]);
    }
    expect(
      await product.call('documents.delete', { scope_id: 'fresh', ids: ['7', 'unknown'] }),
    ).toEqual({ deleted: 1 });
    expect(await search('fresh', 'wording')).toEqual([]);
  });

  test("a deleted document leaves the data folder's files", async () => {
    const onDisk = () =>
      (readdirSync(product.dataDir, { recursive: true }) as string[])
        .filter((file) => /\.db/.test(file))
        .map((file) => readFileSync(join(product.dataDir, file), 'latin1'))
        .join('');
    await put('erase', [{ id: 'a', text: 'qwzxvkj and more' }]);
    expect(await ids('erase', 'more')).toEqual(['a']);
    expect(onDisk()).toContain('qwzxvkj');
    await product.call('documents.delete', { scope_id: 'erase', ids: ['a'] });
    await eventually(() => expect(onDisk().includes('wzxvkj')).toBe(false));
  });

  test('other tenants and scopes neither show nor move a score', async () => {
    await put('apart', [
      { id: 'a', text: 'apple pie' },
      { id: 'b', text: 'pear pie and cream' },
    ]);
    const before = await search('apart', 'apple pear', { limit: 5 });
    const apples = Array.from({ length: 50 }, (_, id) => ({ id, text: 'apple' }));
    await put('apart', apples, other);
    await put('nearby', apples);
    expect(await search('apart', 'apple pear', { limit: 6 })).toEqual(before);
    expect(await ids('apart', 'pear', {}, other)).toEqual([]);
  });

  test('one ranking spans documents and items, with weights and a filter', async () => {
    const text = 'rotate the cube';
    await put('scene', [
      { id: 'v3', text, type: 'api', metadata: { version: 3 } },
      { id: 'v4', text, type: 'api', metadata: { version: 4 } },
    ]);
    const items = [
      { id: 'action', text, type: 'action' },
      { id: 'object', text, type: 'object' },
      { id: 'old', text, type: 'object', metadata: { version: 3 } },
    ];
    const params = { items, weights: { api: 1, object: 0.8, action: 0.6 }, filter: { version: 4 } };
    expect(await search('scene', 'rotating', params)).toMatchObject([
      { id: 'v4', score: 1, metadata: { version: 4 }, context_source: 'documents' },
      { id: 'object', score: 0.8, context_source: 'items' },
      { id: 'action', score: 0.6 },
    ]);
    expect(await ids('scene', 'rotating', { ...params, relevance_threshold: 0.7 })).toEqual([
      'v4',
      'object',
    ]);
    expect(await ids('scene', 'rotating', { ...params, limit: 1 })).toEqual(['v4']);
    expect(await ids('scene', 'rotating')).toEqual(['v4', 'v3']);
  });

  test('a filter with an operator is refused, with the form to use', async () => {
    const asked = { context_hint: 'search', filter: { version: { $gte: 3 } } };
    expect((await product.fail('mcp.context', asked)).message).toContain('{"version": [3, 4]}');
  });

  test('the example in docs/search.md gives the text that it shows', async () => {
    const page = readFileSync('docs/search.md', 'utf8');
    const [store, request, shown] = [...page.matchAll(/^```(?:json|text)\n([^]*?)\n```/gm)].map(
      ([, block]) => block,
    );
    await product.post(store);
    expect((await product.post(request)).body.result.text).toBe(shown);
  });

  test('a tight budget shortens passages before it drops documents', async () => {
    const filler = 'Other matters are dealt with here. '.repeat(100);
    await put(
      'budget',
      [1, 2, 3].map((id) => ({ id, text: `${filler}\n## Refunds take ${id} days.\n${filler}` })),
    );
    const { text, hints } = await ask('budget', 'refunds', { format: 'text', max_tokens: 250 });
    expect(countTokens(text)).toBeLessThanOrEqual(250);
    expect(text.match(/^> .*## Refunds take/gm)).toHaveLength(3);
    expect(text.match(/^#/gm)).toHaveLength(1);
    expect(hints.search).toMatchObject({ status: 'ok', shortened: 3 });
  });

  test('a refused put stores nothing, and says why', async () => {
    const good = { id: 'good', text: 'fine' };
    const refusal = (documents, caller?) =>
      product.fail('documents.put', { scope_id: 'refused', documents }, caller);
    expect((await refusal([good], reader)).data.reason).toBe('not_permitted');
    expect((await refusal([good, { id: 'big', text: 'a'.repeat(5_000_001) }])).message).toContain(
      'split the document',
    );
    expect((await refusal([good, { id: 'typo', txt: 'a' }])).message).toContain('text');
    expect(await search('refused', 'fine')).toEqual([]);
  });

  test('an index that is deleted or damaged is made again from the store', async () => {
    const folder = join(product.dataDir, 'search');
    await put('rebuilt', [{ id: 'a', text: 'lasting words' }]);
    expect(await ids('rebuilt', 'lasting')).toEqual(['a']);
    rmSync(folder, { recursive: true });
    expect(await ids('rebuilt', 'words')).toEqual(['a']);
    await Promise.all(product.gateways.map((gateway) => gateway.stop('SIGKILL')));
    for (const file of readdirSync(folder))
      writeFileSync(join(folder, file), 'damaged '.repeat(1000));
    const restarted = await product.startGateway();
    const { context } = await restarted.call('mcp.context', {
      context_hint: 'search',
      scope_id: 'rebuilt',
      question: 'lasting word',
    });
    expect(context.search).toMatchObject([{ id: 'a' }]);
  });
});
