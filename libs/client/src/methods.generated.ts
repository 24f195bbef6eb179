export const REPEATABLE_METHODS = ['mcp.context', 'sql.query', 'context.hints'];
export const KEYED_METHODS = ['chain.append', 'chain.resample', 'chain.inject'];
