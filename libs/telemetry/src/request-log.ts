import type { Logger, RequestRecord } from '@hintgate/protocol';
import { firstOfEachSecond } from '@hintgate/text/per-second';
import { outcomeOf } from './outcome';

const SLOW_MS = 1000;
const WARNINGS_A_SECOND = 10;
const OUR_FAULTS = new Set(['failed', 'timeout', 'unavailable']);

/** Logs requests that were slow or that a source let down, and at the debug level all of them. */
export function requestLog(log: Logger): (record: RequestRecord) => void {
  const logsAll = ['debug', 'trace'].includes(process.env.HINTGATE_LOG_LEVEL ?? '');
  const mayWarn = firstOfEachSecond(WARNINGS_A_SECOND);

  return (record) => {
    const { span, error } = record;
    const outcome = outcomeOf(record);
    // A model takes seconds over every reply.
    const isSlow = record.door !== 'llm' && (span.duration ?? 0) >= SLOW_MS;
    const isNotable = isSlow || (error ? OUR_FAULTS.has(error.kind) : outcome !== 'ok');
    const warns = isNotable && record.door !== 'cli' && mayWarn(record.at);
    if (!warns && !logsAll) return;
    const fields = {
      request_id: record.id,
      trace_id: span.trace?.traceId,
      method: record.method,
      outcome,
      reason: error?.reason ?? span.children.find((step) => step.error)?.error?.reason,
      sources: record.facts.sources,
      duration_ms: Math.round(span.duration ?? 0),
    };
    if (warns)
      log.warn(
        fields,
        outcome === 'ok' ? 'A request was slow' : 'A request did not get all that it asked for',
      );
    else log.debug(fields, 'A request was answered');
  };
}
