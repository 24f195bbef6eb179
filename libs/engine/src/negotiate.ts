import {
  type HintgateError,
  invalidParams,
  type ContextParams,
  type ParamSpec,
} from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { didYouMean } from '@hintgate/text/nearest';
import { LRUCache } from 'lru-cache';
import type { Database } from './database/database';
import { DatabaseGroup } from './database/database-group';
import type { Hint, HintTasks } from './hint';
import type { Task } from './plan';
import { skillParams, type Skill } from './skill';
import { COMMON_PARAMS, type View } from './view';

const NAMES_LISTED = 50;

export interface AgreedHint extends HintTasks {
  hint: Hint;
  required: boolean;
}

/** What a request will get. Requests that differ only in their question or statement share one. */
export interface Agreement {
  hints: AgreedHint[];
  /** The caller named none, so the gateway chose. */
  defaulted: boolean;
  skill: Skill | undefined;
  /** Params beyond the common ones. */
  params: Record<string, ParamSpec>;
  databases: DatabaseGroup;
  /** Where the caller's statement runs. */
  target: Database | undefined;
  goals: Task[];
  /** Absent where the reply cannot be cached. */
  stamps: Task<string | null>[] | undefined;
  facts: { hints: string[]; sources: string[] };
}

const agreements = new WeakMap<View, LRUCache<string, Agreement>>();

/** Checks a request's hints, source, skill and params against what its caller may use. */
export function negotiate(view: View, params: ContextParams, runsQuery: boolean): Agreement {
  let known = agreements.get(view);
  if (!known) agreements.set(view, (known = new LRUCache({ max: 64 })));
  const { context_hint: hints = '', required = '', source = '', skill = '', question } = params;
  const key = `${+runsQuery}${question ? 1 : 0}${String(hints)}\0${String(required)}\0${source}\0${skill}`;
  let agreement = known.get(key);
  if (!agreement) {
    agreement = agree(view, params, runsQuery);
    if (key.length < 2000) known.set(key, agreement);
  }
  checkParams(view, params, agreement.params, runsQuery);
  return agreement;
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

function hintsNamed(view: View, list: string | string[] = []): Hint[] {
  const names = String(list)
    .normalize('NFKC')
    .split(/[\s+,、]+/);
  return [...new Set(names)].filter(Boolean).map((name) => {
    const hint = view.hint(name);
    if (hint) return hint;
    throw unknown(
      'hint',
      name,
      view.hints.map((known) => known.name),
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

function agree(view: View, params: ContextParams, runsQuery: boolean): Agreement {
  const skill = params.skill === undefined ? undefined : pick('skill', params.skill, view.skills);
  const required = new Set([
    ...hintsNamed(view, params.required),
    ...hintsNamed(view, skill?.requiresContext),
  ]);
  const named = [...new Set([...hintsNamed(view, params.context_hint), ...required])];
  const defaulted = named.length === 0 && !runsQuery && !skill;
  const wanted = defaulted ? view.defaultHints(Boolean(params.question)) : named;

  const members =
    params.source === undefined ? view.databases : [pick('source', params.source, view.databases)];
  const target = runsQuery ? onlyDatabase(members) : undefined;
  const databases = new DatabaseGroup(members);
  const feeds = view.sources.filter(({ role }) => role === 'feed').map(({ name }) => name);
  const planned = new Map<string, HintTasks>();
  const tasksOf = (name: string): HintTasks => {
    const tasks =
      planned.get(name) ?? (view.hint(name) as Hint).plan({ databases, feeds, tasksOf });
    planned.set(name, tasks);
    return tasks;
  };
  const hints = wanted.map((hint) => ({
    ...tasksOf(hint.name),
    hint,
    required: required.has(hint),
  }));
  const cacheable = !target && hints.every(({ stamps }) => stamps);
  const sources = [...(target ? [target.name] : []), ...hints.flatMap((hint) => hint.sources)];
  return {
    hints,
    defaulted,
    skill,
    params: { ...view.paramsOf(wanted), ...(skill && skillParams(skill)) },
    databases,
    target,
    goals: [...(target ? [target.query] : []), ...hints.map(({ result }) => result)],
    stamps: cacheable ? [...new Set(hints.flatMap(({ stamps }) => stamps ?? []))] : undefined,
    facts: { hints: wanted.map(({ name }) => name), sources: [...new Set(sources)] },
  };
}

const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** Gives camelCase params their declared names, and refuses the unknown and the missing. */
function checkParams(
  view: View,
  params: ContextParams,
  declared: Record<string, ParamSpec>,
  runsQuery: boolean,
): void {
  for (const name in params) {
    const isCommon = Object.hasOwn(COMMON_PARAMS, name) && (runsQuery || name !== 'args');
    if (isCommon || Object.hasOwn(declared, name)) continue;
    const meant = Object.keys(declared).find((candidate) => fold(candidate) === fold(name));
    if (meant === undefined || params[meant] !== undefined)
      throw unknownParam(view, name, declared);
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
  view: View,
  name: string,
  declared: Record<string, ParamSpec>,
): HintgateError {
  const owner = view.hints.find((hint) => Object.hasOwn(hint.params, name));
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
