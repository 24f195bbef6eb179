import { DOCUMENT_LIMITS, KNOWLEDGE_LIMITS, LIMITS } from '@hintgate/protocol';
import { page, table } from '../markdown';

const OF_REQUESTS: Record<keyof typeof LIMITS, string> = {
  bodyBytes: 'Bytes in a body, or in a line over stdio',
  nesting: 'Levels of nesting in a body, with those in values that arrive as JSON text',
  bodyValues: 'Values in a body',
  jsonTextValues: 'Values in all the JSON text of a body',
  objectFields: 'Fields in one object',
  batchEntries: 'Requests in a batch',
  batchReplyBytes: "Bytes of a batch's reply, before its large entries are refused",
  unreadReplyBytes: "Bytes of one caller's unread replies, before its large ones are refused",
  questionChars: 'Characters in `question`',
  queryChars: 'Characters in `query`',
  nameChars: 'Characters in a name or an id',
  messageBytes: "Bytes in one of a chain's messages",
  maxTokens: '`max_tokens`',
  timeoutMs: '`timeout_ms`',
};

const OF_DOCUMENTS: Record<keyof typeof DOCUMENT_LIMITS, string> = {
  count: 'Documents in a put or in `items`, and ids in a delete',
  idChars: 'Characters in an `id`',
  titleChars: 'Characters in a `title`',
  textChars: 'Characters in a `text`',
  metadataChars: 'Characters in `metadata`, as JSON',
  weights: 'Types in `weights`',
  filterChars: 'Characters in `filter`, as JSON',
};

const OF_KNOWLEDGE: Record<keyof typeof KNOWLEDGE_LIMITS, string> = {
  nameChars: 'Characters in a term or a synonym',
  textChars: 'Characters in a description, a meaning, a rule or a question',
  sqlChars: "Characters in an entry's `sql`",
};

function limitsTable(limits: Record<string, number>, meanings: Record<string, string>) {
  const rows = Object.entries(limits).map(([name, most]) => {
    if (!meanings[name])
      throw new Error(`Describe the limit ${name} in test/reference/pages/limits.ts.`);
    return [meanings[name], most.toLocaleString('en')];
  });
  return table(['what', 'at most'], rows);
}

export const limitsPage = () =>
  page('Limits', [
    'Past one of these, a request is refused. Each list has a limit too, which stands beside [its param](methods.md).',
    '## Requests',
    limitsTable(LIMITS, OF_REQUESTS),
    '## Documents',
    limitsTable(DOCUMENT_LIMITS, OF_DOCUMENTS),
    '## Knowledge',
    limitsTable(KNOWLEDGE_LIMITS, OF_KNOWLEDGE),
  ]);
