import type { Call, Explanation } from '@hintgate/protocol';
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
}

const round = (value: number): number => Math.round(value * 1000) / 1000;

/** The plan, with how each step went and what each hint's share of the budget was. */
export async function explain(
  { agreement, execution, sourcesRunOn, budget }: Run,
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
  return {
    steps,
    tokens: {
      budget,
      used: await countTokensInParts(result.text ?? JSON.stringify(result.context), pace),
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
