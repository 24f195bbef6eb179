import type { MethodName } from '@hintgate/protocol';
import { prose, turn, word, type World } from './world';

export interface Case {
  method: MethodName;
  label?: string;
  /** The MCP tool that reaches it, if one does. */
  tool?: string;
  /** Params that no call has had before. Whatever this awaits is not timed. */
  params(at: number, world: World): object | Promise<object>;
  /** Runs once, before its first call. */
  before?(world: World): Promise<void>;
  /** The call is repeated until its reply holds this text, and all of that is timed. */
  until?(at: number): string;
}

const UPKEEP = { scope_id: 'upkeep' };
const long = { chain_id: 'long' };
const said = (at: number) => [{ role: 'user', content: prose(at, 30) }];
const middle = ({ sizes }: World) => `m${sizes.chain / 2 + 1}`;
const tableAt = (at: number, { sizes }: World) => word(at % (sizes.tables - 1));

/** A fork of the long chain with one object of its own, for methods that change or destroy. */
async function forked(at: number, { product }: World) {
  const { chain_id } = await product.call('chain.fork', { ...long, new_chain_id: `spare-${at}` });
  const { head } = await product.call('chain.append', {
    chain_id,
    model: 'writer',
    messages: [{ ...turn(1), id: `own-${at}` }],
  });
  return { chain_id, id: head };
}

const termAt = (at: number) => ({ term: `term ${at}`, meaning: prose(at, 20) });

async function proposed(at: number, { product }: World) {
  const { entries } = await product.call('knowledge.put', {
    ...UPKEEP,
    propose: true,
    terms: [termAt(at)],
  });
  return [entries[0].id];
}

async function ran(at: number, { product }: World) {
  const query = `SELECT ${at} FROM events LIMIT 1`;
  await product.call('sql.query', { ...UPKEEP, query, question: prose(at, 8) });
  return { ...UPKEEP, query };
}

export const CASES: Case[] = [
  {
    method: 'sql.query',
    tool: 'sql_query',
    params: (at) => ({ query: `SELECT * FROM events WHERE id = ${at + 1}` }),
  },
  {
    method: 'sql.query',
    label: 'with three hints',
    tool: 'sql_query',
    params: (at, world) => ({
      query: `SELECT ${at} FROM ${tableAt(at, world)}`,
      context_hint: 'schema+history+sample_data',
    }),
  },
  {
    method: 'mcp.context',
    label: 'a question on tables',
    tool: 'get_context',
    params: (at, world) => ({
      question: `total ${word((at % 99) + 2200)} of ${tableAt(at, world)} in ${at}`,
      context_hint: 'schema+history+sample_data',
    }),
  },
  {
    method: 'mcp.context',
    label: 'an overview',
    tool: 'get_context',
    params: (at) => ({ context_hint: 'schema', max_tokens: 4000 + at }),
  },
  {
    method: 'mcp.context',
    label: 'search',
    tool: 'get_context',
    params: (at) => ({ question: prose(at + 5e5, 6), context_hint: 'search' }),
  },
  {
    method: 'mcp.context',
    label: 'history',
    tool: 'get_context',
    params: (at) => ({ question: prose(at + 6e5, 6), context_hint: 'history' }),
  },
  { method: 'history.list', label: 'of a full scope', params: () => ({}) },
  { method: 'context.hints', params: () => ({}) },
  {
    method: 'documents.put',
    params: (at) => ({ documents: [{ id: `new-${at}`, text: prose(at, 80) }] }),
  },
  { method: 'documents.delete', params: (at) => ({ ids: [`d${at}`] }) },
  { method: 'chain.get', params: () => ({ ...long, latest: true, limit: 100 }) },
  {
    method: 'chain.render',
    tool: 'chain_read',
    params: () => ({ ...long, format: 'openai', max_tokens: 8000 }),
  },
  {
    method: 'chain.render',
    label: 'with a question',
    tool: 'chain_read',
    params: (at) => ({ ...long, format: 'openai', max_tokens: 8000, question: prose(at + 7e5, 6) }),
  },
  { method: 'chain.list', params: () => ({ limit: 50 }) },
  { method: 'chain.scopes', params: () => ({}) },
  { method: 'chain.search', params: () => ({}) },
  { method: 'chain.inspect', params: () => long },
  { method: 'chain.version', params: () => long },
  { method: 'chain.tree', params: () => long },
  { method: 'chain.create', params: () => ({}) },
  {
    method: 'chain.append',
    tool: 'chain_append',
    params: (at) => ({ ...long, messages: said(at) }),
  },
  {
    method: 'chain.sync',
    params: (at) => ({ chain_id: 'synced', messages: [...said(0), ...said(at)] }),
  },
  {
    method: 'chain.sync',
    label: 'of a whole conversation',
    params: (at, { sizes }) => ({
      chain_id: 'whole',
      messages: [
        ...Array.from({ length: sizes.conversation }, (_, n) => said(n)[0]),
        ...said(at + 1e5),
      ],
    }),
  },
  {
    method: 'chain.render',
    label: 'with summaries',
    tool: 'chain_read',
    async before({ product, sizes }) {
      await product.call('chain.fork', { ...long, new_chain_id: 'summed' });
      for (let from = 0; from < sizes.chain; from += 50) {
        const range = { from: `m${from}`, to: `m${from + 49}` };
        await product.call('chain.summarize', {
          chain_id: 'summed',
          ...range,
          text: prose(from, 40),
        });
      }
    },
    params: (at) => ({ chain_id: 'summed', format: 'openai', max_tokens: 8000 + at }),
  },
  {
    method: 'chain.update',
    tool: 'chain_update',
    params: (at, world) => ({ ...long, id: middle(world), priority: at }),
  },
  {
    method: 'chain.fork',
    tool: 'chain_fork',
    params: (_at, world) => ({ ...long, at: middle(world) }),
  },
  {
    method: 'chain.inject',
    params: async (at, world) => ({
      chain_id: (await forked(at, world)).chain_id,
      from_chain_id: 'long',
      ids: [middle(world)],
    }),
  },
  {
    method: 'chain.rollback',
    params: async (at, world) => ({
      chain_id: (await forked(at, world)).chain_id,
      to: middle(world),
    }),
  },
  {
    method: 'chain.resample',
    params: async (at, world) => ({
      ...(await forked(at, world)),
      message: { role: 'assistant', content: 'again' },
    }),
  },
  {
    method: 'chain.summarize',
    params: async (at, world) => {
      const { chain_id, id } = await forked(at, world);
      return { chain_id, to: id, text: `Summary ${at}` };
    },
  },
  { method: 'chain.erase', params: forked },
  {
    method: 'chain.delete',
    params: async (at, world) => ({ chain_id: (await forked(at, world)).chain_id }),
  },
  { method: 'access.whoami', params: () => ({}) },
  { method: 'audit.list', params: () => ({ limit: 100 }) },
  { method: 'ops.status', params: () => ({}) },
  { method: 'ops.requests', params: () => ({}) },
  {
    method: 'ops.request',
    params: async (_at, { product }) => ({
      request_id: (await product.call('ops.requests', { limit: 1 })).requests[0].request_id,
    }),
  },
  { method: 'sources.get', params: () => ({}) },
  { method: 'sources.table', params: (at, world) => ({ table: tableAt(at, world) }) },
  { method: 'rpc.discover', params: () => ({}) },
  // These come last, so that the cases above run with no stored knowledge.
  {
    method: 'knowledge.put',
    tool: 'knowledge_propose',
    params: (at) => ({ ...UPKEEP, propose: true, terms: [termAt(at + 1e6)] }),
  },
  { method: 'knowledge.list', params: () => UPKEEP },
  {
    method: 'knowledge.review',
    params: async (at, world) => ({ accept: await proposed(at + 2e6, world) }),
  },
  {
    method: 'knowledge.delete',
    params: async (at, world) => ({ ...UPKEEP, ids: await proposed(at + 3e6, world) }),
  },
  { method: 'history.verify', params: ran },
  { method: 'history.list', params: () => UPKEEP },
  { method: 'history.delete', params: ran },
];

export const COMMANDS = [
  ['ask', `total ${word(2205)} of ${word(5)}`],
  ['chain', 'list'],
  ['chain', 'show', 'long'],
  ['chain', 'export', 'long'],
  ['keys', 'list'],
  ['doctor'],
];
