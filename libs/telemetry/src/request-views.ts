import type { ContextResult, RequestDetail, RequestSummary } from '@hintgate/protocol';
import { oneLine } from '@hintgate/text/clip';
import { maskText } from '@hintgate/masking/mask';
import type { AuditMasks } from '@hintgate/masking/audit-masks';
import type { KeptReply, KeptRequest, WithheldReason } from './kept-request';
import { roundedMs } from './timeline';

const WHY_WITHHELD: Record<WithheldReason, string> = {
  too_large: 'It was too large to keep.',
  own_documents: 'It drew on documents that existed for that request alone.',
  expired: 'Replies are shown for an hour.',
  settings_changed: 'The settings of a source have changed since, and may now hide part of it.',
  store_restored: 'A backup has been restored since, and may lack part of it.',
  documents_deleted: 'A document of its scope has been deleted since, and may be part of it.',
};

/** Masking is slow, and the console asks for the same list again and again. */
const summaries = new WeakMap<KeptRequest, RequestSummary>();

export function summaryOf(request: KeptRequest, masks: AuditMasks): RequestSummary {
  const known = summaries.get(request);
  if (known) return known;
  const { question, query, chain, error, facts } = request;
  const about = [
    question && masks.question(question),
    query && masks.query(facts.maskedQuery ?? query),
    chain,
  ];
  const summary = {
    request_id: request.id,
    trace_id: request.traceId,
    at: new Date(request.at).toISOString(),
    caller: request.caller.name,
    door: request.door,
    method: request.method,
    scope_id: request.scope,
    chain_id: chain,
    about: oneLine(about.filter(Boolean).join(' · ')) || undefined,
    hints: facts.hints ?? [],
    sources: facts.sources ?? [],
    outcome: request.outcome,
    error: error && { reason: error.reason, message: maskText(error.message) },
    failures: Object.entries(request.hintReports ?? {}).flatMap(([hint, { message }]) =>
      message ? `${hint}: ${maskText(message)}` : [],
    ),
    model_call: facts.modelCall,
    cached: request.cached,
    tokens: facts.tokens,
    duration_ms: roundedMs(request.durationMs),
  };
  summaries.set(request, summary);
  return summary;
}

const textOf = (result: ContextResult): string =>
  result.prompt ?? result.text ?? JSON.stringify(result, null, 2);

export function detailOf(request: KeptRequest, reply: KeptReply, masks: AuditMasks): RequestDetail {
  return {
    ...summaryOf(request, masks),
    timeline: request.timeline,
    reply: reply.state === 'kept' ? textOf(reply.result) : undefined,
    reply_withheld: reply.state === 'withheld' ? WHY_WITHHELD[reply.reason] : undefined,
    hint_reports: request.hintReports,
  };
}
