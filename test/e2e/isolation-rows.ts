export interface Row {
  /** Params that work on what `seed` in isolation.test.ts leaves in a scope. */
  params: Record<string, unknown>;
  /** Stated here again, so that a slip in the method table cannot vouch for itself. */
  needs?:
    | 'read chains'
    | 'write chains'
    | 'write documents'
    | 'admin'
    | 'admin and write chains'
    | 'review';
  /** Whether the reply shows the owner its own data, which proves that others' would show too. */
  shows?: true;
  /** Whether the reply lists past requests. */
  echoes?: true;
  /** Whether the owner's reply names the source "people", which proves that others' could too. */
  names?: true;
}

/** Stands for the id of a request that was just made in the owner's scope. */
export const OWNERS_REQUEST = 'the request of the owner';

/** Stands for the id of a proposal that was just made in the owner's scope. */
export const OWNERS_PROPOSAL = 'the proposal of the owner';

const source = 'shop';
const query = "SELECT 'zebra' FROM orders";
const chain_id = 'talk';
const everything = { context_hint: 'schema+sample_data+history+search', question: 'plans' };

/** Every method has a row. They run in this order, so those that destroy come last. */
export const ROWS: Record<string, Row> = {
  'mcp.context': { params: { ...everything, explain: true }, shows: true },
  'sql.query': { params: { ...everything, source: 'shop', query: 'SELECT 1' }, shows: true },
  'context.hints': { params: {}, names: true },
  'rpc.discover': { params: {} },
  'access.whoami': { params: {} },
  'audit.list': { params: { limit: 1000 }, needs: 'admin', shows: true, echoes: true, names: true },
  'ops.status': { params: {}, names: true },
  'ops.requests': { params: { limit: 500 }, shows: true, echoes: true, names: true },
  'ops.request': { params: { request_id: OWNERS_REQUEST }, shows: true },
  'documents.put': {
    params: { documents: [{ id: 'memo', text: 'other plans' }] },
    needs: 'write documents',
  },
  'documents.delete': { params: { ids: ['spare'] }, needs: 'write documents' },
  'sources.get': { params: { source } },
  'sources.table': { params: { source, table: 'orders' } },
  'knowledge.list': { params: { source }, shows: true },
  'knowledge.put': { params: { source, rules: ['Plans are yearly'] }, needs: 'write documents' },
  'knowledge.review': { params: { source, reject: [OWNERS_PROPOSAL] }, needs: 'review' },
  'knowledge.delete': { params: { source, ids: [OWNERS_PROPOSAL] }, needs: 'write documents' },
  'history.list': { params: { source }, shows: true },
  'history.verify': { params: { source, query }, needs: 'write documents', shows: true },
  'history.delete': { params: { source, query }, needs: 'write documents' },
  'chain.list': { params: {}, needs: 'read chains', shows: true },
  'chain.get': { params: { chain_id }, needs: 'read chains', shows: true },
  'chain.scopes': { params: {}, needs: 'read chains' },
  'chain.search': { params: { text: 'zeb' }, needs: 'read chains', shows: true },
  'chain.inspect': { params: { chain_id }, needs: 'read chains', shows: true },
  'chain.version': { params: { chain_id }, needs: 'read chains' },
  'chain.tree': { params: { chain_id }, needs: 'read chains' },
  'chain.render': { params: { chain_id, format: 'openai' }, needs: 'read chains', shows: true },
  'chain.create': { params: {}, needs: 'write chains' },
  'chain.fork': { params: { chain_id }, needs: 'write chains' },
  'chain.append': {
    params: { chain_id, messages: [{ role: 'user', content: 'more' }] },
    needs: 'write chains',
  },
  'chain.update': {
    params: { chain_id, id: 'ask', priority: 1 },
    needs: 'write chains',
    shows: true,
  },
  'chain.sync': {
    params: { chain_id: 'spare', messages: [{ role: 'user', content: 'Held' }] },
    needs: 'write chains',
  },
  'chain.summarize': { params: { chain_id, to: 'ask', text: 'In short' }, needs: 'write chains' },
  'chain.inject': {
    params: { chain_id: 'spare', from_chain_id: chain_id, ids: ['ask'] },
    needs: 'write chains',
  },
  'chain.resample': {
    params: { chain_id, id: 'answer', message: { role: 'assistant', content: 'again' } },
    needs: 'write chains',
  },
  'chain.rollback': { params: { chain_id, to: 'ask' }, needs: 'write chains' },
  'chain.erase': { params: { chain_id, id: 'ask' }, needs: 'admin and write chains' },
  'chain.delete': { params: { chain_id }, needs: 'write chains' },
};
