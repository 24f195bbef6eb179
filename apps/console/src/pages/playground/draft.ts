import type { HintsResult, ParamsOf } from '@hintgate/protocol';
import type { Route } from '../../route';

export const USUAL_BUDGET = 4000;
/** In the address, this starts the name of a hint's or a skill's own param. */
export const OWN = 'param.';

/** A request as it stands in the form, which is kept in the address. */
export interface Draft {
  /** With none, the gateway chooses as it does for an agent that names none. */
  hints: string[];
  question: string;
  sql: string;
  addsToHistory: boolean;
  source: string;
  scope: string;
  skill: string;
  budget: number;
  format: 'text' | 'json';
  /** The params that the chosen hints and skill take, beyond those that the form always has. */
  own: [name: string, value: string][];
}

export interface Request {
  method: 'mcp.context' | 'sql.query';
  params: ParamsOf<'sql.query'>;
}

export function draftOf(query: Route['query'], offered: HintsResult, usualScope: string): Draft {
  const hints = query.hints?.split(' ') ?? [];
  const chosen = [
    ...offered.hints.filter(({ name }) => hints.includes(name)),
    ...offered.skills.filter(({ name }) => name === query.skill),
  ];
  const own = new Set(chosen.flatMap(({ params }) => params.map(({ name }) => name)));
  return {
    hints,
    question: query.question ?? '',
    sql: query.sql ?? '',
    addsToHistory: query.history === 'add',
    source: query.source ?? '',
    scope: query.scope?.trim() || usualScope,
    skill: query.skill ?? '',
    budget: Number(query.budget) || USUAL_BUDGET,
    format: query.format === 'json' ? 'json' : 'text',
    own: [...own]
      .filter((name) => name !== 'question' && name !== 'scope_id')
      .map((name) => [name, query[OWN + name] ?? '']),
  };
}

export function requestOf(draft: Draft): Request {
  const query = draft.sql.trim();
  const fields = {
    context_hint: draft.hints.join('+'),
    question: draft.question.trim(),
    query,
    add_to_history: query && !draft.addsToHistory ? false : '',
    source: draft.source,
    skill: draft.skill,
    scope_id: draft.scope === 'default' ? '' : draft.scope,
    ...Object.fromEntries(draft.own),
    max_tokens: draft.budget,
    format: draft.format,
  };
  return {
    method: query ? 'sql.query' : 'mcp.context',
    params: Object.fromEntries(
      Object.entries(fields).filter(([, value]) => value !== ''),
    ) as Request['params'],
  };
}

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** The key stays out of it: the command takes it from the environment. */
export function curlOf({ method, params }: Request, endpoint: string, keyed: boolean): string {
  const key = keyed ? ' -H "Authorization: Bearer $HINTGATE_KEY"' : '';
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  return `curl -s ${quoted(endpoint)}${key} -H 'Content-Type: application/json' -d ${quoted(body)}`;
}
