import type { ContextResult, HintgateError, RequestRecord } from '@hintgate/protocol';

/** As a label: `ok`, or the kind of error. */
export const statusOf = (error: HintgateError | undefined): string => error?.kind ?? 'ok';

export function hintReportsOf({
  result,
  facts,
}: RequestRecord): ContextResult['hints'] | undefined {
  return facts.hints?.length ? (result as Partial<ContextResult> | undefined)?.hints : undefined;
}

export function outcomeOf(record: RequestRecord): 'ok' | 'partial' | 'error' {
  if (record.error) return 'error';
  const reports = hintReportsOf(record);
  for (const name in reports) if (reports[name]?.status !== 'ok') return 'partial';
  return 'ok';
}
