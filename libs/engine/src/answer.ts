import {
  Deadline,
  endsWithin,
  type Call,
  type ContextParams,
  type ContextResult,
} from '@hintgate/protocol';
import { isSlowToRead } from '@hintgate/sql/tokens';
import { ownTurn, Pace } from '@hintgate/text/pace';
import type { Database } from './database/database';
import type { Agreement } from './agreement';
import { allOf, Execution } from './execution';
import { explain, type SourcesRunOn } from './explain';
import { merge, partOf } from './merge';
import { negotiate } from './negotiate';
import type { Offer } from './offer';
import { valueOf } from './outcome';
import type { Packed } from './pack/pack';
import type { InputPorts, StepRequest } from './plan-step';
import { replyKey, replyVersion, type ReplyCache, type ReplyName } from './reply-cache';

/** The share of the deadline that a source gets when there is a way to go on without it. */
const SOURCE_SHARE = 0.8;
/** With several sources, one that is slow to give its version delays the others no longer. */
const VERSION_WAIT_MS = 50;
/** A hundred shorter ones can be masked in one turn of the event loop. */
const LONG_STATEMENT_CHARS = 2000;

export interface Surroundings {
  replies: ReplyCache;
  ports: InputPorts;
  sourcesRunOn: SourcesRunOn;
}

/** One context request, from its params to its reply: negotiate, cache, execute, merge. */
export async function answer(
  offer: Offer,
  params: ContextParams,
  runsQuery: boolean,
  call: Call,
  { replies, ports, sourcesRunOn }: Surroundings,
): Promise<ContextResult> {
  // Planning is too brief to be worth a span unless the request is being traced.
  const planning = call.span.trace && call.span.child('plan');
  let agreement: Agreement;
  try {
    agreement = negotiate(offer, params, runsQuery);
  } catch (refusal) {
    // The statement is logged all the same, and may be meant for any of the caller's databases.
    const named = offer.databases.filter(({ name }) => name === params.source);
    if (params.query)
      await maskForLogs(params.query, named.length > 0 ? named : offer.databases, call);
    throw refusal;
  } finally {
    planning?.end();
  }
  const { target, hints, focus, defaulted } = agreement;
  call.facts.hints = agreement.facts.hints;
  call.facts.sources = agreement.facts.sources;
  const masking =
    params.query && maskForLogs(params.query, target ? [target] : agreement.databases, call);

  const { tenant, documents } = offer.grants;
  const request: StepRequest = { tenant, scope: params.scope_id, caller: { documents }, params };
  const sourceDeadline = sourceDeadlineOf(agreement, params, call.deadline);
  const execution = new Execution(request, call, sourceDeadline, ports);
  try {
    const key = agreement.inputs && replyKey(offer.key, params);
    const name = key ? await confirmInputs(key, agreement, execution, call) : undefined;
    const cached = name && (await replies.find(name, call));
    if (cached) return cached;

    const running = hints.map(({ step }): Promise<unknown> => execution.run(step));
    // A statement that fails ends the request at once, while a hint that fails costs only itself.
    if (target) running.push(execution.run(target.query).then(valueOf));
    await call.deadline.waitFor(allOf(running));
    throwIfCancelled(call);

    const rows = target && valueOf(execution.resultOf(target.query));
    const misnamed = hints.length > 0 && execution.resultOf(focus).error;
    if (misnamed && misnamed.kind === 'params') throw misnamed;
    if (masking) await masking;
    if (params.add_to_history !== false) target?.record(request);

    const results = hints.map(({ step }) => execution.resultOf(step));
    const shown = hints.filter(({ hint, step }) => {
      const { items = [], failure, isProvisional } = execution.resultOf(step).value ?? {};
      return !(defaulted && hint.onlyIfAny) || items.length > 0 || failure || isProvisional;
    });
    const parts = shown.map((hint) =>
      partOf(hint, execution.resultOf(hint.step), defaulted && shown.length > 1),
    );
    call.facts.isEmpty = !rows && parts.every(({ items }) => items.length === 0);
    const pace = new Pace(() => throwIfCancelled(call));
    const packing = call.span.child('pack');
    const merged = await merge(agreement, params, rows, parts, pace);
    packing.end();
    if (merged.packed) noteTokens(merged.packed, call);
    if (params.explain) {
      const run = { agreement, execution, sourcesRunOn, budget: params.max_tokens, packing };
      merged.result.plan = await explain(run, merged, call, pace);
    }
    if (name && !results.some(({ provenance }) => provenance.volatile))
      replies.keep(name, merged.result, merged.packed?.text?.length ?? 0, call);
    return merged.result;
  } finally {
    if (sourceDeadline !== call.deadline) sourceDeadline.release();
    if (masking) await masking;
  }
}

/**
 * Notes the statement as the logs may keep it, where that depends on a schema. It runs meanwhile.
 * Most statements need none, and then there is nothing to wait for.
 */
function maskForLogs(sql: string, databases: Database[], call: Call): Promise<unknown> | undefined {
  call.facts.rechecks = databases.map(({ recheck }) => recheck);
  const isSlow = isSlowToRead(sql);
  if (!isSlow && !databases.some((database) => database.needsSchemaToMask(sql))) return undefined;
  return maskInTurns(sql, databases, call, isSlow);
}

async function maskInTurns(
  sql: string,
  databases: Database[],
  call: Call,
  isSlow: boolean,
): Promise<void> {
  const confirming: Promise<unknown>[] = [];
  for (const database of databases) {
    if (isSlow) await ownTurn();
    if (database.needsSchemaToMask(sql)) confirming.push(database.confirmSchema(call));
  }
  // The audit log masks any other statement by itself, with many to a turn.
  if (confirming.length === 0 && sql.length <= LONG_STATEMENT_CHARS) return;
  await Promise.all(confirming);
  for (const database of databases) {
    if (isSlow) await ownTurn();
    call.facts.maskedQuery = database.maskedForLogs(call.facts.maskedQuery ?? sql);
  }
}

/** Runs the plan's input steps, and names the reply by their versions if all of them have one. */
async function confirmInputs(
  key: string,
  { inputs = [] }: Agreement,
  execution: Execution,
  { deadline }: Call,
): Promise<ReplyName | undefined> {
  const confirmed = Promise.all(inputs.map((input) => execution.run(input)));
  const hasSeveralSources = inputs.filter(({ needs }) => needs.length === 0).length > 1;
  await deadline.waitFor(hasSeveralSources ? endsWithin(VERSION_WAIT_MS, confirmed) : confirmed);
  const version = replyVersion(inputs.map((input) => execution.resultOf(input).value));
  return version === undefined ? undefined : { key, version };
}

/**
 * When to stop waiting for a source. That comes before the request's own deadline where there is
 * something else to do then: return a stale value, or go on with the other databases.
 */
function sourceDeadlineOf(
  { databases, hints }: Agreement,
  params: ContextParams,
  deadline: Deadline,
): Deadline {
  if (hints.length === 0 || (!params.allow_stale && databases.length < 2)) return deadline;
  const earlier = new Deadline(Math.ceil(deadline.remainingMs * SOURCE_SHARE));
  deadline.onAbort((reason) => earlier.abort(reason));
  return earlier;
}

/** A request whose time is up still gets what is ready, but one whose caller has left does not. */
function throwIfCancelled({ deadline }: Call): void {
  if (deadline.reason?.kind === 'cancelled') throw deadline.reason;
}

/** What was cut is not counted, since that can cost more than the request: it is estimated. */
function noteTokens({ parts, tokens }: Packed, { facts }: Call): void {
  facts.tokens = tokens;
  facts.tokensCut = Math.round(
    parts.reduce((sum, part) => sum + (part.omitted * part.tokens) / (part.forms.length || 1), 0),
  );
}
