import { Deadline, type Call, type ContextParams, type ContextResult } from '@hintgate/protocol';
import { Execution } from './execution';
import { explain } from './explain';
import { merge, partOf } from './merge';
import { negotiate, type Agreement } from './negotiate';
import { valueOf } from './outcome';
import type { Packed } from './pack/pack';
import type { PlanStep } from './plan';
import { replyKey, replyName, type ReplyCache, type ReplyName } from './reply-cache';
import type { ContextRequest } from './request';
import type { View } from './view';

/** The share of the deadline that a source gets when there is a way to go on without it. */
const PATIENCE = 0.8;
/** With several sources, one that is slow to give its version delays the others no longer. */
const STAMP_WAIT_MS = 50;

export interface Surroundings {
  replies: ReplyCache;
  sourcesRunOn: PlanStep['runs_on'];
}

/** One context request, from its params to its reply: negotiate, cache, execute, merge. */
export async function answer(
  view: View,
  params: ContextParams,
  runsQuery: boolean,
  call: Call,
  { replies, sourcesRunOn }: Surroundings,
): Promise<ContextResult> {
  const agreement = traced(call, 'plan', () => negotiate(view, params, runsQuery));
  call.facts.hints = agreement.facts.hints;
  call.facts.sources = agreement.facts.sources;
  const patience = patienceFor(agreement, params, call.deadline);
  const request: ContextRequest = {
    call,
    params,
    patience,
    tenant: call.caller.tenant,
    scope: params.scope_id,
  };
  const execution = new Execution(request);
  try {
    const { target, hints, goals, stamps, databases, defaulted } = agreement;
    const key = stamps && replyKey(view.key, params);
    let name: ReplyName | undefined;
    if (stamps && key) {
      await execution.run(stamps, { limitMs: stamps.length > 1 ? STAMP_WAIT_MS : undefined });
      name = replyName(key, stamps, execution);
    }
    const known =
      name &&
      (replies.fromMemory(name, call) ??
        (replies.isShared && (await replies.fromShared(name, call))));
    if (known) return known;

    const running = execution.run(goals, { vital: target?.query });
    if (running) await running;
    if (call.deadline.reason?.kind === 'cancelled') throw call.deadline.reason;

    const rows = target && valueOf(execution.outcomeOf(target.query));
    const misnamed = hints.length > 0 && execution.outcomeOf(databases.focus).error;
    if (misnamed && misnamed.kind === 'params') throw misnamed;
    target?.history.record(request, target.source.info, params);

    const parts = hints.map((hint) =>
      partOf(hint, execution.outcomeOf(hint.result), defaulted && hints.length > 1),
    );
    const merged = traced(call, 'pack', () => merge(agreement, params, rows, parts));
    if (merged.packed) noteTokens(merged.packed, call);
    if (params.explain)
      merged.result.plan = explain(agreement, request, execution, merged, sourcesRunOn);
    const lasts = hints.every(({ result }) => !execution.outcomeOf(result).value?.fleeting);
    if (name && lasts) replies.keep(name, merged.result, merged.packed?.text?.length ?? 0, call);
    return merged.result;
  } finally {
    if (patience !== call.deadline) patience.release();
  }
}

/** A span for work that is too brief to be worth one unless the request is being traced. */
function traced<T>({ span }: Call, name: string, work: () => T): T {
  if (!span.trace) return work();
  const child = span.child(name);
  try {
    return work();
  } finally {
    child.end();
  }
}

function patienceFor(
  { databases, hints }: Agreement,
  params: ContextParams,
  deadline: Deadline,
): Deadline {
  if (hints.length === 0 || (!params.allow_stale && databases.members.length < 2)) return deadline;
  const patience = new Deadline(Math.ceil(deadline.remainingMs * PATIENCE));
  deadline.onAbort((reason) => patience.abort(reason));
  return patience;
}

/** What was cut is not counted, since that can cost more than the request: it is estimated. */
function noteTokens({ parts, tokens }: Packed, { facts }: Call): void {
  facts.tokens = tokens;
  facts.tokensCut = Math.round(
    parts.reduce((sum, part) => sum + (part.omitted * part.tokens) / (part.forms.length || 1), 0),
  );
}
