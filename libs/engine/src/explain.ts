import type { Explanation } from '@hintgate/protocol';
import { countTokensInParts } from '@hintgate/text/tokens';
import type { Execution } from './execution';
import type { Merged } from './merge';
import type { Agreement } from './negotiate';
import type { Provenance } from './outcome';
import { planOf, type PlanStep } from './plan';
import type { ContextRequest } from './request';

const TABLES_EXPLAINED = 100;

const round = (value: number): number => Math.round(value * 1000) / 1000;

/** The plan, with how each step went and what each hint's share of the budget was. */
export function explain(
  agreement: Agreement,
  { call, params }: ContextRequest,
  execution: Execution,
  { result, packed }: Merged,
  sourcesRunOn: PlanStep['runs_on'],
): Explanation {
  const { focus, members } = agreement.databases;
  const cached = (id: string): Provenance['cached'] | undefined => {
    const catalogue = members.find(({ schema }) => schema.id === id)?.schema;
    return catalogue ? execution.outcomeOf(catalogue).value?.cached : result.hints[id]?.cached;
  };
  const steps = planOf(agreement.goals, sourcesRunOn).map((step) => {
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
      budget: params.max_tokens,
      used: countTokensInParts(result.text ?? JSON.stringify(result.context)),
      by_hint: Object.fromEntries(
        packed?.parts.map(({ part, tokens }) => [part.name, tokens]) ?? [],
      ),
    },
    tables: execution
      .outcomeOf(focus)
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
