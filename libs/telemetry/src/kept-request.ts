import type { SourceHandle } from '@hintgate/engine/sources/source-handle';
import type {
  Caller,
  ContextResult,
  RequestRecord,
  RequestSummary,
  TimelineEntry,
} from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { givesContext, hintReportsOf, outcomeOf, wasCached } from './outcome';
import { timelineOf } from './timeline';

const TEXT_CHARS = 2000;
const ROWS_KEPT = 10;
const REPLY_BYTES = 256_000;
/** A request's own fields and its spans. */
const FIXED_BYTES = 4000;
const VALUE_BYTES = 24;

export type WithheldReason =
  | 'too_large'
  | 'own_documents'
  | 'expired'
  | 'settings_changed'
  | 'store_restored'
  | 'documents_deleted';

/** Only what a context method returned is kept. */
export type KeptReply =
  | { state: 'none' }
  | { state: 'kept'; result: ContextResult; bytes: number }
  | { state: 'withheld'; reason: WithheldReason };

/** What the console shows of a request. It refers to nothing else of its params or its result. */
export interface KeptRequest extends Pick<
  RequestRecord,
  'id' | 'at' | 'door' | 'method' | 'facts'
> {
  caller: Caller;
  traceId: string | undefined;
  scope: string | undefined;
  chain: string | undefined;
  question: string | undefined;
  query: string | undefined;
  outcome: RequestSummary['outcome'];
  error: RequestSummary['error'];
  cached: boolean;
  durationMs: number;
  timeline: TimelineEntry[];
  hintReports: ContextResult['hints'] | undefined;
  reply: KeptReply;
  /** The gateway's sources at the time. One whose settings change gets a new handle. */
  sources: SourceHandle[];
  /** The store's id at the time. Restoring a backup changes it. */
  storeId: string;
  bytes: number;
}

/** Copied, since a slice of a string keeps the whole of it in memory. */
const startOf = (text: string): string => structuredClone(clip(text, TEXT_CHARS));

function paramText(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  return value.length > TEXT_CHARS ? startOf(value) : value;
}

/** An estimate of the memory that a value holds. */
function bytesOf(value: unknown): number {
  if (typeof value === 'string') return VALUE_BYTES + 2 * value.length;
  let bytes = VALUE_BYTES;
  if (Array.isArray(value)) for (const item of value) bytes += bytesOf(item);
  else if (typeof value === 'object')
    for (const key in value) bytes += bytesOf((value as Record<string, unknown>)[key]);
  return bytes;
}

function withFewRows(reply: ContextResult): ContextResult {
  const { data, notes = [] } = reply;
  if (!data || data.length <= ROWS_KEPT) return reply;
  const note = `The agent got ${data.length} rows. The first ${ROWS_KEPT} are kept here.`;
  return { ...reply, data: data.slice(0, ROWS_KEPT), notes: [...notes, note] };
}

function replyOf({ method, params, result }: RequestRecord): KeptReply {
  if (!result || !givesContext(method)) return { state: 'none' };
  if (params?.items) return { state: 'withheld', reason: 'own_documents' };
  const kept = withFewRows(result as ContextResult);
  const bytes = bytesOf(kept);
  if (bytes > REPLY_BYTES) return { state: 'withheld', reason: 'too_large' };
  return { state: 'kept', result: kept, bytes };
}

export function keptRequest(
  record: RequestRecord,
  caller: Caller,
  sources: SourceHandle[],
  storeId: string,
): KeptRequest {
  const { span, params, error, facts } = record;
  const question = paramText(params?.question);
  const query = paramText(params?.query);
  const maskedQuery = paramText(facts.maskedQuery);
  const message = error && startOf(error.message);
  const reply = replyOf(record);
  return {
    id: record.id,
    at: record.at,
    door: record.door,
    method: record.method,
    facts: maskedQuery ? { ...facts, maskedQuery } : facts,
    caller,
    traceId: span.trace?.traceId,
    scope: paramText(params?.scope_id),
    chain: paramText(params?.chain_id),
    question,
    query,
    outcome: outcomeOf(record),
    error: error && { reason: error.reason, message: message as string },
    cached: wasCached(record),
    durationMs: span.duration ?? 0,
    timeline: timelineOf(span),
    hintReports: hintReportsOf(record),
    reply,
    sources,
    storeId,
    bytes:
      FIXED_BYTES +
      bytesOf([question, query, maskedQuery, message]) +
      (reply.state === 'kept' ? reply.bytes : 0),
  };
}
