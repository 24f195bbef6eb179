import { DOCUMENT_LIMITS, LIMITS, type MethodName } from '@hintgate/protocol';
import type { Product } from '../support/product';
import { toolBody } from './load';
import { prose, turn, word } from './world';

export interface StallCase {
  method: MethodName;
  label: string;
  /** Whatever this awaits is not measured. */
  params: (product: Product) => object | Promise<object>;
  /** Turns the plain request into a batch or a tool call. */
  body?: (request: any) => unknown;
  door?: 'stdio';
  /** The reasons of the errors that it should get, where it should get any. */
  outcome?: string;
}

const times = <T>(length: number, make: (at: number) => T) =>
  Array.from({ length }, (_, at) => make(at));
const fields = (count: number) => Object.fromEntries(times(count, (at) => [`key${at}`, at]));
const chinese = (length: number) =>
  times(length, (at) => String.fromCodePoint(0x4e00 + ((at * 7919) % 20_000))).join('');
const batchOf = (request: object) => times(LIMITS.batchEntries, (id) => ({ ...request, id }));
const documents = (words: number) =>
  times(DOCUMENT_LIMITS.count, (id) => ({ id, text: prose(id, words), metadata: fields(30) }));

async function proposals(product: Product, name: string) {
  const terms = times(1000, (at) => ({ term: `${name} ${at}`, meaning: prose(at, 100) }));
  const { entries } = await product.call('knowledge.put', { terms, propose: true });
  return entries.map(({ id }: any) => id);
}

async function fullHistory(product: Product) {
  const scope = { scope_id: 'full' };
  if ((await product.call('history.list', { ...scope, limit: 1 })).total > 0) return scope;
  for (let from = 0; from < 5000; from += 50)
    await Promise.all(
      times(50, (at) =>
        product.call('sql.query', { ...scope, query: `SELECT ${from + at} FROM users LIMIT 1` }),
      ),
    );
  return scope;
}

const NEARLY_8_MB = 8_000_000;
const MOST_TOKENS = { max_tokens: LIMITS.maxTokens };
const said = (content: unknown) => ({ role: 'user', content });
const step = (args: unknown, result: string) => [
  said('Read it'),
  { role: 'assistant', content: '', tool_calls: [{ id: 'c', name: 'read', arguments: args }] },
  { id: 'result', role: 'tool', tool_call_id: 'c', content: result },
];

/** Makes a chain once, for the first case that asks for it. */
function chain(chain_id: string, appends: () => unknown[][], more?: (product: Product) => unknown) {
  let made: Promise<void> | undefined;
  const make = async (product: Product) => {
    for (const messages of appends())
      await product.call('chain.append', { chain_id, create: true, model: 'writer', messages });
    await more?.(product);
  };
  return (params: object = {}) =>
    async (product: Product) => {
      await (made ??= make(product));
      return { chain_id, ...params };
    };
}

async function inBatches(product: Product, count: number, call: (at: number) => [string, object]) {
  for (let from = 0; from < count; from += 100) {
    const calls = times(100, (at) => call(from + at));
    const { body } = await product.post(calls.map(([method, params]) => ({ method, params })));
    const failed = body.find(({ error }: any) => error);
    if (failed) throw new Error(failed.error.message);
  }
}

const short = (at: number) => ({ ...turn(at), content: prose(at, 5) });
const long = chain('long', () =>
  times(10, (part) => times(10_000, (at) => short(part * 1e4 + at))),
);
const unbroken = chain('unbroken', () => [step({}, 'x'.repeat(NEARLY_8_MB))]);
const large = chain('large', () =>
  times(4, (at) => [{ ...turn(at), content: prose(at, 850_000) }]),
);
const dense = chain('dense', () => [step(JSON.stringify({ a: times(2e6, () => ({})) }), 'ok')]);
const forked = chain(
  'forked',
  () => [times(2000, short)],
  (product) =>
    inBatches(product, 2000, (at) => [
      'chain.fork',
      { chain_id: 'forked', new_chain_id: `f${at}` },
    ]),
);
/** An edit reads the whole family, so these take long, and only the cases that need them wait. */
const edited = chain(
  'forked',
  () => [],
  async (product) => {
    const family = await forked()(product);
    await inBatches(product, 2000, (at) => [
      'chain.update',
      { ...family, id: `m${at}`, priority: 1 },
    ]);
  },
);

async function manyScopes(product: Product) {
  await inBatches(product, 3000, (at) => ['chain.create', { scope_id: `scope ${at}` }]);
  return { limit: 1000 };
}

const lateWords = times(50, (at) => `q${at}`).join(' ');
const wordy = chain('wordy', () => [[said(`${prose(5, 850_000)} ${lateWords}`)]]);

const appending = (chain_id: string, messages: () => unknown) => () => ({
  chain_id,
  create: true,
  messages: messages(),
});
const rows = (count: number, columns: string) =>
  `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT ${columns} FROM n`;
const longQuestion = () => prose(1, 5000).slice(0, LIMITS.questionChars);

type Row = [MethodName, string, StallCase['params'], Partial<StallCase>?];
const REFUSED = { outcome: 'invalid_params' };
const CUT_BATCH = { body: batchOf, outcome: 'ok and batch_reply_too_large' };
const asTool = (name: string) => ({ body: ({ params }: any) => toolBody(name, params) });

// prettier-ignore
const ROWS: Row[] = [
  ['mcp.context', 'the longest question', () => ({ question: longQuestion(), ...MOST_TOKENS })],
  ['mcp.context', 'the longest question, in Chinese', () => ({ question: chinese(LIMITS.questionChars) })],
  ['mcp.context', '10,000 items', () => ({ context_hint: 'search', question: word(1), items: documents(100), ...MOST_TOKENS })],
  ['mcp.context', '10,000 wrong items', () => ({ items: times(10_000, () => ({ id: {}, title: 1, text: 1, type: 1, metadata: 1 })) }), REFUSED],
  ['mcp.context', '50,000 unknown params', () => fields(LIMITS.objectFields), { outcome: 'unknown_param' }],
  ['mcp.context', 'a batch of 100 questions', () => ({ question: longQuestion(), explain: true }), { body: batchOf }],
  ['mcp.context', 'a batch of 100 new questions of 500 characters', () => ({}), { body: (request) => times(100, (id) => ({ ...request, id, params: { question: `Which users and orders ${prose(id, 100)}`.slice(0, 500) } })) }],
  ['sql.query', '20 long Chinese cells', () => ({ query: rows(20, 'i || ? AS cell'), args: [chinese(100_000)], ...MOST_TOKENS })],
  ['sql.query', '10,000 rows of 20 columns', () => ({ query: rows(10_000, times(20, (at) => `'cell ' || i AS c${at}`).join()), max_rows: 10_000, ...MOST_TOKENS })],
  ['sql.query', 'the longest statement', () => ({ query: `SELECT 1 FROM users WHERE id IN (${times(30_000, (at) => at).join()})` })],
  ['sql.query', 'the densest statement, with its schema', () => ({ query: `SELECT 1 FROM users WHERE id IN (${'1,'.repeat(99_900)}1)`, context_hint: 'schema+history' })],
  ['sql.query', 'a batch of 100 statements that are slow to mask', () => ({}), { outcome: 'unknown_table', body: (request) => times(100, (id) => ({ ...request, id, params: { query: `SELECT ${id} FROM missing WHERE 1 IN (${'a,'.repeat(7900)}a)` } })) }],
  ['sql.query', 'a 15 MB argument', () => ({ query: 'SELECT length(?)', args: ['表'.repeat(5e6)] })],
  ['sql.query', '99,000 values as JSON text', () => ({ query: 'SELECT 1', args: JSON.stringify(times(33_000, () => ({ a: [] }))) }), { outcome: 'bad_args' }],
  ['context.hints', 'a batch of 100', () => ({}), { body: batchOf }],
  ['documents.put', '10,000 documents', () => ({ documents: documents(100) })],
  ['documents.put', 'three of 3.6 million characters', () => ({ scope_id: 'long', documents: times(3, (id) => ({ id, text: '"x'.repeat(1.5e6) + 'x'.repeat(6e5) })) })],
  ['documents.delete', '10,000 ids', () => ({ ids: times(DOCUMENT_LIMITS.count, (id) => id) })],
  ['knowledge.put', '10,000 terms', () => ({ terms: times(10_000, (at) => ({ term: `term ${at}`, meaning: prose(at, 100) })) })],
  ['knowledge.put', '6,000 tables that do not exist', () => ({ tables: Object.fromEntries(times(6000, (at) => [`absent_${at}`, { description: 'x' }])) }), { outcome: 'bad_knowledge' }],
  ['knowledge.list', '1,000 entries', () => ({ limit: 1000 })],
  ['knowledge.review', '1,000 proposals', async (product) => ({ accept: await proposals(product, 'accepted') })],
  ['knowledge.delete', '1,000 proposals', async (product) => ({ ids: await proposals(product, 'deleted') })],
  ['history.list', '5,000 queries', async (product) => ({ ...(await fullHistory(product)), limit: 5000 })],
  ['history.verify', 'a statement of 200,000 characters', () => ({ query: `SELECT ${'1,'.repeat(99_000)}1` }), { outcome: 'unknown_query' }],
  ['history.delete', '5,000 queries', async (product) => ({ ...(await fullHistory(product)), all: true })],
  ['chain.create', 'a million values of metadata', () => ({ metadata: { a: times(990_000, () => ({})) } }), { outcome: 'metadata_too_large' }],
  ['chain.create', '16 MB of empty objects', () => ({ metadata: { a: times(5e6, () => ({})) } }), { outcome: 'too_many_values' }],
  ['chain.append', '100,000 messages', appending('many', () => times(100_000, short))],
  ['chain.append', 'two unbroken 8 MB messages', appending('runs', () => times(2, () => said('x'.repeat(NEARLY_8_MB))))],
  ['chain.append', '15 MB of Chinese over stdio', appending('chinese', () => times(2, () => said(chinese(2.5e6)))), { door: 'stdio' }],
  ['chain.append', 'a call with 900,000 values', appending('values', () => step({ a: times(900_000, () => ({})) }, 'ok'))],
  ['chain.sync', '100,000 messages', () => ({ chain_id: 'synced', messages: times(100_000, short) })],
  ['chain.sync', 'the same 100,000 again', () => ({ chain_id: 'synced', messages: times(100_000, short) })],
  ['chain.get', '10,000 objects', long({ limit: 10_000 })],
  ['chain.get', '32 MB', large()],
  ['chain.get', '32 MB over stdio', large(), { door: 'stdio' }],
  ['chain.get', 'a batch of 100, each 32 MB', large(), CUT_BATCH],
  ['chain.render', 'an unbroken 8 MB tool result', unbroken({ format: 'openai', max_tokens: 8000 })],
  ['chain.render', '100,000 objects, no budget', long({ format: 'anthropic' })],
  ['chain.render', '100,000 objects and a question', long({ max_tokens: 100_000, question: longQuestion() })],
  ['chain.render', '32 MB, no budget', large({ format: 'gemini' })],
  ['chain.render', 'arguments that are 6 MB of JSON text', dense({ format: 'anthropic' })],
  ['chain.render', 'a million roles', long({ roles: times(990_000, () => 'robot') }), REFUSED],
  ['chain.render', 'as the tool chain_read', long({ format: 'openai', ...MOST_TOKENS }), asTool('chain_read')],
  ['chain.update', '8 MB of content', long({ id: 'm5', content: prose(9, 850_000) })],
  ['chain.update', '10,000 parts', long({ id: 'm7', content: times(10_000, (at) => ({ type: 'text', text: prose(at, 40) })) })],
  ['chain.update', '10,000 wrong parts', long({ id: 'm7', content: times(10_000, () => ({ type: 'image', url: 1, data: 1, native: times(90, () => 1) })) }), REFUSED],
  ['chain.fork', 'a view of 100,000 objects', long({ roles: ['user'], where: { a: 1 } })],
  ['chain.inject', '1,000 objects', long({ from_chain_id: 'long', ids: times(1000, (at) => `m${at + 100}`) })],
  ['chain.inject', '24 MB', large({ from_chain_id: 'large', ids: ['m0', 'm1', 'm2'] })],
  ['chain.resample', '8 MB, early among 100,000', long({ id: 'm11', message: { role: 'assistant', content: prose(3, 850_000) } })],
  ['chain.rollback', 'across 100,000 objects', long({ to: 'm99999' })],
  ['chain.summarize', '100,000 objects', long({ to: 'm99990', text: prose(4, 5000) })],
  ['chain.tree', '2,000 forks', forked()],
  ['chain.version', '2,000 forks', forked()],
  ['chain.scopes', '3,000 scopes', manyScopes],
  ['chain.search', 'a word that 100,000 objects lack', async (product) => (await long()(product), { text: 'absent-word' })],
  ['chain.search', '50 words at the end of 8 MB', async (product) => (await wordy()(product), { text: lateWords, limit: 1 })],
  ['chain.inspect', 'four objects of 8 MB', large()],
  ['chain.list', '1,000 chains', async (product) => (await forked()(product), { limit: 1000 })],
  ['chain.erase', 'an object in 2,000 forks', edited({ id: 'm1' })],
  ['chain.erase', '8 MB', unbroken({ id: 'result' })],
  ['chain.delete', 'one of 2,000 forks after 2,000 edits', edited({ chain_id: 'f1000' })],
  ['chain.delete', '100,000 objects', async (product) => {
    await product.call('chain.append', appending('doomed', () => times(100_000, short))());
    return { chain_id: 'doomed' };
  }],
  ['access.whoami', 'a batch of 100', () => ({}), { body: batchOf }],
  ['audit.list', 'a batch of 100, each of 1,000', () => ({ limit: 1000 }), { body: batchOf }],
  ['ops.status', 'a batch of 100', () => ({}), { body: batchOf }],
  ['ops.requests', 'a batch of 100, each of 500', () => ({ limit: 500, text: 'a', order: 'slowest' }), { body: batchOf }],
  ['ops.request', 'one with a long reply', async (product) => {
    await product.call('sql.query', { query: rows(10_000, 'i, hex(randomblob(100))'), max_rows: 10_000, ...MOST_TOKENS });
    const { requests } = await product.call('ops.requests', { method: 'sql.query', limit: 1 });
    return { request_id: requests[0].request_id };
  }],
  ['sources.get', 'a batch of 100', () => ({}), { body: batchOf }],
  ['sources.table', 'a batch of 100', () => ({ table: 'users' }), { body: batchOf }],
  ['rpc.discover', 'a batch of 100', () => ({}), { body: batchOf }],
];

export const STALL_CASES: StallCase[] = ROWS.map(([method, label, params, more]) => ({
  method,
  label,
  params,
  ...more,
}));
