import type { Product } from '../support/product';

export const TEXT = '张三 \0 \u2028 \ud800 "quoted"\r\n\\ 🙂';

const user = (id: string, fields: object = {}) => ({ id, role: 'user', content: id, ...fields });

const SYNCED = {
  chain_id: 'synced',
  messages: Array.from({ length: 8 }, (_message, at) => ({
    role: at % 2 === 0 ? 'user' : 'assistant',
    content: `Turn ${at}. ${'More words. '.repeat(at < 6 ? 200 : 1)}`,
  })),
};
const SUMMARY = 'They agreed on the plan.';

/** Stores one of every kind of thing that a store can hold. */
export async function fill(product: Product) {
  const on = (chain_id: string, method: string, params: object = {}) =>
    product.call(`chain.${method}`, { chain_id, ...params });
  await on('talk', 'create', { metadata: { topic: TEXT } });
  await on('talk', 'append', {
    model: 'writer',
    idempotency_key: 'first',
    messages: [
      { id: 'rules', role: 'system', content: 'Be brief.', status: 'locked' },
      user('odd', { content: TEXT, priority: 1.5, metadata: { odd: TEXT }, name: 'Ann' }),
      user('private', { audience: ['coder'], status: 'readonly' }),
      ...['secret', 'edited', 'hidden', 'deleted'].map((id) => user(id)),
      { id: 'draft', role: 'assistant', content: 'A first try.' },
    ],
  });
  await on('talk', 'fork', { new_chain_id: 'before-edits' });
  await on('talk', 'update', { id: 'edited', content: 'Edited once.' });
  await on('talk', 'update', { id: 'hidden', status: 'hidden' });
  await on('talk', 'update', { id: 'deleted', status: 'deleted' });
  await on('talk', 'resample', { id: 'draft', message: { role: 'assistant', content: 'Better.' } });
  await on('talk', 'fork', { new_chain_id: 'gone' });
  await on('gone', 'append', {
    format: 'anthropic',
    model: 'claude',
    messages: [
      {
        role: 'user',
        content: [{ type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } }],
      },
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'Look it up.', signature: 'c2lnbmVk' },
          { type: 'tool_use', id: 'toolu_1', name: 'look_up', input: { key: 1 } },
        ],
      },
      {
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'long '.repeat(3000) }],
      },
    ],
  });
  await on('gone', 'update', { id: 'edited', content: 'Edited twice.' });
  await on('gone', 'fork', { new_chain_id: 'orphan' });
  await on('gone', 'delete');
  await on('talk', 'fork', { new_chain_id: 'view', model: 'writer', from: 'edited' });
  await on('copies', 'create');
  await on('copies', 'inject', { from_chain_id: 'talk', ids: ['odd', 'secret'] });
  await on('talk', 'erase', { id: 'secret' });
  await on('talk', 'rollback', { to: 'edited' });
  await on('talk', 'append', { scope_id: 'other', create: true, messages: [user('apart')] });
  const { ids } = await product.call('chain.sync', SYNCED);
  await on('synced', 'summarize', { to: ids[5], text: SUMMARY });

  const term = (name: string) => ({
    terms: [{ term: name, meaning: `What ${name} means: ${TEXT}` }],
  });
  await product.call('knowledge.put', term('regular'));
  await product.call('knowledge.put', { ...term('lapsed'), propose: true, scope_id: 'other' });

  const documents = [
    { id: 'odd', text: TEXT, title: 'Odd', metadata: { year: 2020 } },
    { id: 'kept', text: 'A walrus, at first.' },
    { id: 'dropped', text: 'A walrus that is deleted.' },
  ];
  await product.call('documents.put', { documents });
  await product.call('documents.put', {
    documents: [{ id: 'kept', text: 'A walrus, rewritten.' }],
  });
  await product.call('documents.delete', { ids: ['dropped'] });
  await product.call('sql.query', {
    query: "SELECT count(*) FROM sqlite_schema WHERE type = 'table'",
    question: TEXT,
  });
}

/** All that callers can read of the sample's chains, documents and knowledge. */
export async function readBack(product: Product) {
  const replies: Record<string, unknown> = {};
  for (const scope_id of ['default', 'other']) {
    const { chains } = await product.call('chain.list', { scope_id });
    for (const summary of chains) {
      const chain = { scope_id, chain_id: summary.chain_id };
      const { branches } = await product.call('chain.tree', chain);
      const own = branches.filter(({ chain_id }: any) => chain_id === chain.chain_id);
      const { request, input_digest } = await product.call('chain.render', {
        ...chain,
        format: 'anthropic',
      });
      replies[`${scope_id}/${chain.chain_id}`] = {
        summary,
        branches: own,
        pages: await Promise.all(
          own.map(({ branch }: any) => product.call('chain.get', { ...chain, branch })),
        ),
        request,
        input_digest,
      };
    }
  }
  for (const question of ['张三', 'walrus']) {
    const { context } = await product.call('mcp.context', { context_hint: 'search', question });
    replies[question] = context.search.map(({ score: _score, ...found }: any) => found);
  }
  replies.knowledge = await product.call('knowledge.list');
  // The samples of format 1 have no such chain.
  if ('default/synced' in replies) {
    const window = await product.call('chain.render', { chain_id: 'synced', max_tokens: 500 });
    replies.hasSummary = JSON.stringify(window.request).includes(SUMMARY);
    replies.newInSync = (await product.call('chain.sync', SYNCED)).ids;
  }
  return replies;
}
