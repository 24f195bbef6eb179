import type { ContextResult, HintgateError, RequestRecord } from '@hintgate/protocol';

/** The value of a metric's `status` label: `ok`, or the kind of error. */
export const statusOf = (error: HintgateError | undefined): string => error?.kind ?? 'ok';

export const givesContext = (method: string): boolean =>
  method === 'mcp.context' || method === 'sql.query';

export function hintReportsOf({
  result,
  facts,
}: RequestRecord): ContextResult['hints'] | undefined {
  return facts.hints?.length ? (result as Partial<ContextResult> | undefined)?.hints : undefined;
}

/** A reply that holds nothing but a hint's failure is as good as an error to whoever asked. */
export function outcomeOf(record: RequestRecord): 'ok' | 'partial' | 'error' {
  if (record.error) return 'error';
  const reports = Object.values(hintReportsOf(record) ?? {});
  if (reports.every(({ status }) => status === 'ok')) return 'ok';
  const hasFailure = reports.some(({ status }) => status !== 'ok' && status !== 'stale');
  return hasFailure && record.facts.isEmpty ? 'error' : 'partial';
}

export const wasCached = ({ span }: RequestRecord): boolean =>
  span.attributes.cache !== undefined && span.attributes.cache !== 'miss';
