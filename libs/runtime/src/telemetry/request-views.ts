import type {
  Caller,
  ContextResult,
  RequestDetail,
  RequestRecord,
  RequestSummary,
  Span,
  TimelineEntry,
} from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { maskText } from '@hintgate/text/mask';
import { maskSql } from '@hintgate/text/mask-sql';
import { hintReportsOf, outcomeOf } from './outcome';

const ABOUT_CHARS = 2000;
const TIMELINE_ENTRIES = 200;

const round = (ms: number): number => Math.round(ms * 1000) / 1000;

function aboutOf({
  params: { question, query, chain_id } = {},
}: RequestRecord): string | undefined {
  const parts = [
    typeof question === 'string' && maskText(clip(question, ABOUT_CHARS)),
    typeof query === 'string' && maskSql(clip(query, ABOUT_CHARS), 'sqlite', []),
    typeof chain_id === 'string' && chain_id,
  ];
  return oneLine(parts.filter(Boolean).join(' · ')) || undefined;
}

export function summaryOf(record: RequestRecord): RequestSummary {
  const { span, error, facts } = record;
  return {
    request_id: record.id,
    trace_id: span.trace?.traceId,
    at: new Date(record.at).toISOString(),
    caller: (record.caller as Caller).name,
    door: record.door,
    method: record.method,
    scope_id: record.params?.scope_id as string | undefined,
    about: aboutOf(record),
    hints: facts.hints ?? [],
    sources: facts.sources ?? [],
    outcome: outcomeOf(record),
    error: error && { reason: error.reason, message: maskText(error.message) },
    cached: span.attributes.cache !== undefined && span.attributes.cache !== 'miss',
    tokens: facts.tokens,
    duration_ms: round(span.duration ?? 0),
  };
}

function timelineOf(span: Span, root: Span, depth: number): TimelineEntry[] {
  const unfinished = root.start + (root.duration ?? 0) - span.start;
  const entry = {
    name: span.name,
    depth,
    start_ms: round(span.start - root.start),
    duration_ms: round(span.duration ?? Math.max(0, unfinished)),
    attributes: span.attributes,
    error: span.error?.reason,
  };
  return [entry, ...span.children.flatMap((child) => timelineOf(child, root, depth + 1))];
}

export function detailOf(record: RequestRecord): RequestDetail {
  const { prompt, text, columns, data, notes, context } = (record.result ??
    {}) as Partial<ContextResult>;
  return {
    ...summaryOf(record),
    timeline: timelineOf(record.span, record.span, 0).slice(0, TIMELINE_ENTRIES),
    reply:
      prompt ?? text ?? (context && JSON.stringify({ columns, data, notes, context }, null, 2)),
    hint_reports: hintReportsOf(record),
  };
}
