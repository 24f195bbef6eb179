// Written from the method table by "npm run reference".

/** Safe to send twice. */
export const REPEATABLE_METHODS = [
  'mcp.context',
  'sql.query',
  'context.hints',
  'documents.put',
  'documents.delete',
  'sources.get',
  'sources.table',
  'knowledge.put',
  'knowledge.list',
  'knowledge.review',
  'knowledge.delete',
  'history.list',
  'history.verify',
  'history.delete',
  'chain.sync',
  'chain.get',
  'chain.update',
  'chain.render',
  'chain.summarize',
  'chain.erase',
  'chain.list',
  'chain.tree',
  'chain.scopes',
  'chain.search',
  'chain.inspect',
  'chain.version',
  'access.whoami',
  'audit.list',
  'ops.status',
  'ops.requests',
  'ops.request',
  'rpc.discover',
];

/** Safe to send twice under one idempotency key. */
// prettier-ignore
export const KEYED_METHODS = [
  'chain.append',
  'chain.resample',
  'chain.inject',
];
