import { HintgateError, type Logger } from '@hintgate/protocol';

/** Logs a bug of ours, and gives the error that its caller may see. */
export function internalError(
  log: Logger,
  thrown: unknown,
  fields: { request_id: string; trace_id?: string; method?: string },
): HintgateError {
  const stack = (thrown as Error | undefined)?.stack ?? String(thrown);
  log.error({ ...fields, stack }, 'A request failed');
  const message = `Hintgate failed. Its log has the cause under request ${fields.request_id}.`;
  return new HintgateError('internal', 'internal_error', message);
}
