import type { ContextResult, HintgateError, RequestRecord } from '@hintgate/protocol';

/** The value of a metric's `status` label: `ok`, or the kind of error. */
export const statusOf = (error: HintgateError | undefined): string => error?.kind ?? 'ok';

export function hintReportsOf({
  result,
  facts,
}: RequestRecord): ContextResult['hints'] | undefined {
  return facts.hints?.length ? (result as Partial<ContextResult> | undefined)?.hints : undefined;
}

export function outcomeOf(record: RequestRecord): 'ok' | 'partial' | 'error' {
  if (record.error) return 'error';
  const reports = Object.values(hintReportsOf(record) ?? {});
  return reports.every(({ status }) => status === 'ok') ? 'ok' : 'partial';
}
