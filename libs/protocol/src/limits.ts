/** Limits that hold for every request. Past one, the request is refused. */
export const LIMITS = {
  bodyBytes: 16 * 1024 * 1024,
  nesting: 64,
  bodyValues: 1_000_000,
  jsonTextValues: 100_000,
  objectFields: 50_000,
  batchEntries: 100,
  batchReplyBytes: 32 * 1024 * 1024,
  unreadReplyBytes: 64 * 1024 * 1024,
  questionChars: 32_000,
  queryChars: 200_000,
  nameChars: 256,
  messageBytes: 8 * 1024 * 1024,
  maxTokens: 10_000_000,
  timeoutMs: 600_000,
} as const;

export const DEFAULTS = {
  scope: 'default',
  tenant: 'default',
  maxTokens: 4000,
  maxRows: 1000,
  timeoutMs: 15_000,
} as const;
