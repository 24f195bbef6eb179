import { Endpoint } from '@hintgate/embeddings/endpoint';
import { vectorOf } from '@hintgate/relevance/vectors';
import { mockEmbeddings, untilIndexed, wordVectors } from '../support/embeddings';
import { mockHttp } from '../support/mock-http';
import { startProduct } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const { signal } = new AbortController();
const expected = (text: string) => vectorOf(wordVectors()(text));

test('a passing fault is tried again, and vectors come in the order of their texts', async () => {
  const mock = await mockEmbeddings();
  const statuses = [429, 500];
  mock.fault = () => statuses.shift();
  const vectors = await new Endpoint(mock.settings).embed(['one', 'two'], signal);
  expect(vectors).toEqual([expected('one'), expected('two')]);
});

test('a batch or a text that is too large is halved, and one that is always refused holds up no other', async () => {
  const mock = await mockEmbeddings();
  mock.fault = (texts) =>
    texts.length > 2 || texts.some((text) => text.length > 200 || text === 'bad') ? 400 : undefined;
  const vectors = await new Endpoint(mock.settings).embed(
    ['a', 'bad', 'long '.repeat(80), 'd'],
    signal,
  );
  expect(vectors).toEqual([expected('a'), new Int8Array(256), expected('long'), expected('d')]);
});

test('the breaker spares a failing endpoint the questions', async () => {
  const mock = await mockEmbeddings();
  mock.fault = () => 503;
  const endpoint = new Endpoint(mock.settings);
  for (let at = 0; at < 10; at++)
    await expect(endpoint.embedNow(['question'])).rejects.toThrow(/503|breaker/);
  expect(mock.sent.length).toBeLessThan(10);
  mock.fault = undefined;
  await eventually(() => endpoint.embedNow(['question']));
});

test.each(['<html>', '{"data": []}', '{"data": [{"embedding": [1, null]}]}'])(
  'the reply %s is refused',
  async (body) => {
    const { url, requests } = await mockHttp((_request, response) => response.end(body));
    const endpoint = new Endpoint({
      url: `${url}/v1/embeddings/?v=2`,
      model: 'm',
      timeout_ms: 10_000,
    });
    await expect(endpoint.embedNow(['text'])).rejects.toThrow('one vector for each text');
    expect(requests[0]!.url).toBe('/v1/embeddings?v=2');
  },
);

test('a gateway serves without its model, catches up when that is back, and keeps vectors over a restart', async () => {
  const mock = await mockEmbeddings();
  mock.fault = () => 401;
  const options = {
    folder: scratchFolder(),
    config: { embeddings: mock.settings, sources: { demo: { type: 'demo' } } },
  };
  const product = await startProduct(options);
  await product.call('documents.put', { documents: [{ id: 'a', text: 'Customers come first.' }] });
  const { text } = await product.call('mcp.context', { question: 'customers', format: 'text' });
  expect(text).toContain('Customers come first.');
  expect(text).toContain('by words alone');
  await eventually(async () =>
    expect((await product.call('ops.status', {})).indexing).toContainEqual({
      kind: 'model',
      problem: 'The embeddings endpoint answered 401. Check "key".',
    }),
  );
  mock.fault = undefined;
  await untilIndexed(product);
  const ofContent = () => mock.sent.filter((sent) => /Customers come|: id, /.test(sent));
  expect(ofContent().length).toBeGreaterThan(1);
  await product.stop();
  mock.sent.length = 0;
  await untilIndexed(await startProduct(options));
  expect(ofContent()).toEqual([]);
});
