import {
  type HintgateError,
  invalidParams,
  type ContextParams,
  type ParamSpec,
  type Section,
} from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { didYouMean } from '@hintgate/text/nearest';
import type { Agreement } from './agreement';
import type { Database } from './database/database';
import { focusStep } from './database/focus';
import type { Hint, Subject } from './hint';
import { COMMON_PARAMS, type Offer } from './offer';
import { inputsOf, planOf, sourcesOf, type PlanStep } from './plan-step';
import { searchIndexStep } from './search-index';
import { skillParams } from './skill';

const NAMES_LISTED = 50;
/** An agreement is kept only if what was asked for is no longer than this. */
const KEY_CHARS = 2000;

/** All of a request that decides its plan. */
interface Asked
  extends Subject, Pick<ContextParams, 'context_hint' | 'required' | 'source' | 'skill'> {
  runsQuery: boolean;
}

/** Checks a request's hints, source, skill and params against what its caller may use. */
export function negotiate(offer: Offer, params: ContextParams, runsQuery: boolean): Agreement {
  const { context_hint, required, source, skill, question } = params;
  const asked = {
    context_hint,
    required,
    source,
    skill,
    runsQuery,
    hasQuestion: Boolean(question),
    namesTables: String(params.table_name ?? '').trim() !== '',
  };
  const agreement = agreementOn(offer, asked);
  checkParams(offer, params, agreement.params, runsQuery);
  return agreement;
}

function agreementOn(offer: Offer, asked: Asked): Agreement {
  const key = keyOf(asked);
  let agreement = offer.agreements.get(key);
  if (!agreement) {
    agreement = agree(offer, asked);
    if (typeof key === 'number' || key.length <= KEY_CHARS) offer.agreements.set(key, agreement);
  }
  return agreement;
}

/** Most requests name nothing, and then a number is quicker to make and to look up than JSON. */
function keyOf(asked: Asked): string | number {
  const { context_hint, required, source, skill, runsQuery, hasQuestion, namesTables } = asked;
  if ((context_hint ?? required ?? source ?? skill) !== undefined) return JSON.stringify(asked);
  return Number(runsQuery) + 2 * Number(hasQuestion) + 4 * Number(namesTables);
}

function namesText(names: string[]): string {
  const more = names.length > NAMES_LISTED ? ', and more that context.hints lists' : '';
  return names.length === 0 ? 'none' : `${names.slice(0, NAMES_LISTED).join(', ')}${more}`;
}

function unknown(kind: 'hint' | 'source' | 'skill', name: string, known: string[]): HintgateError {
  return invalidParams(
    `unknown_${kind}`,
    `There is no ${kind} "${clip(name, 80)}".${didYouMean(name, known)} Available: ${namesText(known)}.`,
    { available: known.slice(0, NAMES_LISTED) },
  );
}

function hintsNamed(offer: Offer, list: string | string[] = []): Hint[] {
  const names = String(list)
    .normalize('NFKC')
    .split(/[\s+,、]+/);
  return [...new Set(names)].filter(Boolean).map((name) => {
    const hint = offer.hint(name);
    if (hint) return hint;
    throw unknown(
      'hint',
      name,
      offer.hints.map((known) => known.name),
    );
  });
}

function pick<T extends { name: string }>(kind: 'source' | 'skill', name: string, from: T[]): T {
  const found =
    from.find((entry) => entry.name === name) ??
    from.find((entry) => entry.name.toLowerCase() === name.trim().toLowerCase());
  if (found) return found;
  throw unknown(
    kind,
    name,
    from.map((entry) => entry.name),
  );
}

function onlyDatabase(databases: Database[]): Database {
  const [first, second] = databases;
  if (first && !second) return first;
  const names = databases.map(({ name }) => name);
  throw first
    ? invalidParams(
        'source_required',
        `Say which database to query with "source": ${namesText(names)}.`,
        { available: names },
      )
    : invalidParams('no_database', 'There is no database that this caller may query.');
}

function agree(offer: Offer, asked: Asked): Agreement {
  const skill = asked.skill === undefined ? undefined : pick('skill', asked.skill, offer.skills);
  const required = new Set([
    ...hintsNamed(offer, asked.required),
    ...hintsNamed(offer, skill?.requiresContext),
  ]);
  const named = [...new Set([...hintsNamed(offer, asked.context_hint), ...required])];
  const defaulted = named.length === 0 && !asked.runsQuery && !skill;
  const wanted = defaulted ? offer.defaultHints(asked) : named;

  const databases =
    asked.source === undefined ? offer.databases : [pick('source', asked.source, offer.databases)];
  const target = asked.runsQuery ? onlyDatabase(databases) : undefined;
  const names = wanted.map(({ name }) => name);
  const searches = asked.hasQuestion && names.includes('search');
  const { feeds } = offer.readable;
  const searchIndex = searchIndexStep(feeds);
  const focus = focusStep(databases, searches ? searchIndex : undefined);
  const steps = new Map<string, PlanStep<Section>>();
  const stepOf = (name: string): PlanStep<Section> => {
    const step =
      steps.get(name) ??
      offer.hint(name)!.plan({ focus, feeds, searchIndex, wanted: names, stepOf });
    steps.set(name, step);
    return step;
  };
  const hints = wanted.map((hint) => {
    const step = stepOf(hint.name);
    return { hint, required: required.has(hint), step, sources: sourcesOf(step) };
  });
  const goals = [...(target ? [target.query] : []), ...hints.map(({ step }) => step)];
  const plan = planOf(goals);
  return {
    hints,
    defaulted,
    skill,
    params: { ...offer.paramsOf(wanted), ...(skill && skillParams(skill)) },
    databases,
    focus,
    target,
    plan,
    inputs: inputsOf(plan),
    facts: {
      hints: names,
      sources: [...new Set(goals.flatMap(sourcesOf))],
    },
  };
}

const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** Gives camelCase params their declared names, and refuses the unknown and the missing. */
function checkParams(
  offer: Offer,
  params: ContextParams,
  declared: Record<string, ParamSpec>,
  runsQuery: boolean,
): void {
  for (const name in params) {
    const isCommon = Object.hasOwn(COMMON_PARAMS, name) && (runsQuery || name !== 'args');
    if (isCommon || Object.hasOwn(declared, name)) continue;
    const meant = Object.keys(declared).find((candidate) => fold(candidate) === fold(name));
    if (meant === undefined || params[meant] !== undefined)
      throw unknownParam(offer, name, declared);
    params[meant] = params[name];
    delete params[name];
  }
  for (const name in declared) {
    if (params[name] !== undefined || declared[name]?.required === false) continue;
    const about = declared[name]?.description;
    throw invalidParams(
      'missing_param',
      `This request needs the param "${name}"${about ? `: ${about}` : '.'}`,
      { param: name },
    );
  }
}

function unknownParam(
  offer: Offer,
  name: string,
  declared: Record<string, ParamSpec>,
): HintgateError {
  const owner = offer.hints.find((hint) => Object.hasOwn(hint.params ?? {}, name));
  let remedy = didYouMean(name, [...Object.keys(COMMON_PARAMS), ...Object.keys(declared)]);
  if (owner) remedy = ` It belongs to the hint "${owner.name}": add that to context_hint.`;
  if (name === 'args') remedy = ' Only sql.query binds values.';
  if (fold(name) === 'sql') remedy = ' The statement goes in "query".';
  if (fold(name) === 'contextmode') {
    remedy = ' Name what you want in "context_hint", such as "schema+history+sample_data".';
  }
  return invalidParams(
    'unknown_param',
    `There is no param "${clip(name, 80)}".${remedy || ' context.hints lists the params.'}`,
    { param: clip(name, 80) },
  );
}
