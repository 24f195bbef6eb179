import type { Call, Explanation, Span } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { countTokensInParts } from '@hintgate/text/tokens';
import type { Execution } from './execution';
import type { Merged } from './merge';
import type { Agreement } from './agreement';

const TABLES_EXPLAINED = 100;

export type SourcesRunOn = Explanation['steps'][number]['runs_on'];

interface Run {
  agreement: Agreement;
  execution: Execution;
  sourcesRunOn: SourcesRunOn;
  budget: number;
  packing: Span;
}

const round = (value: number): number => Math.round(value * 1000) / 1000;

/** The plan, with how each step went and what each hint's share of the budget was. */
export async function explain(
  { agreement, execution, sourcesRunOn, budget, packing }: Run,
  { result, packed }: Merged,
  call: Call,
  pace: Pace,
): Promise<Explanation> {
  const cached = (id: string): boolean | undefined => {
    const catalogue = agreement.databases.find(
      (database) => database.catalogue.id === id,
    )?.catalogue;
    if (!catalogue) return result.hints[id]?.cached;
    const { error, provenance } = execution.resultOf(catalogue);
    return error ? undefined : provenance.cached;
  };
  const steps = agreement.plan.map(({ id, needs, callsSource }) => {
    const step = {
      id,
      needs: needs.map((need) => need.id),
      runs_on: callsSource ? sourcesRunOn : 'gateway',
    };
    const span = call.span.children.findLast(({ name }) => name === step.id);
    if (!span) return step;
    return {
      ...step,
      start_ms: round(span.start - call.span.start),
      duration_ms: round(span.duration ?? performance.now() - span.start),
      cached: cached(step.id),
      error: span.duration === undefined ? call.deadline.reason?.message : span.error?.message,
    };
  });
  const bounded = result.text ?? JSON.stringify(result.context);
  const whole = result.prompt ?? result.text ?? JSON.stringify(result);
  const used = await countTokensInParts(bounded, pace);
  const rows = agreement.target && execution.resultOf(agreement.target.query).value;
  // As text the rows are the first part. As JSON the budget does not bound them.
  const packedRows = result.text === undefined ? undefined : packed?.parts[0];
  return {
    steps,
    packing: {
      start_ms: round(packing.start - call.span.start),
      duration_ms: round(packing.duration ?? 0),
    },
    rows: rows && {
      fetched: rows.rows.length,
      more: rows.truncated,
      omitted: packedRows?.omitted ?? 0,
      shortened: packedRows?.shortened ?? 0,
    },
    tokens: {
      budget,
      used,
      reply: whole === bounded ? used : await countTokensInParts(whole, pace),
      by_hint: Object.fromEntries(
        packed?.parts.map(({ part, tokens }) => [part.name, tokens]) ?? [],
      ),
    },
    tables: execution
      .resultOf(agreement.focus)
      .value?.tables.slice(0, TABLES_EXPLAINED)
      .map((chosen) => ({
        table: chosen.table.name,
        source: chosen.source,
        score: round(chosen.score),
        why: chosen.why(),
      })),
    duration_ms: round(performance.now() - call.span.start),
  };
}
