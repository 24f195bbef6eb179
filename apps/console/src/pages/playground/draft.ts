import type { HintsResult, ParamsOf } from '@hintgate/protocol';

/** A request as it stands in the form. */
export interface Draft {
  hints: string[];
  question: string;
  sql: string;
  source: string;
  scope: string;
  skill: string;
  budget: number;
  format: 'text' | 'json';
  /** The hints' own params. */
  extra: Record<string, string>;
}

export interface Request {
  method: 'mcp.context' | 'sql.query';
  params: ParamsOf<'sql.query'>;
}

/** The params that the chosen hints and skill take, beyond those that the form always has. */
export function extraParams({ hints, skills }: HintsResult, draft: Draft): string[] {
  const chosen = [
    ...hints.filter(({ name }) => draft.hints.includes(name)),
    ...skills.filter(({ name }) => name === draft.skill),
  ];
  const names = chosen.flatMap(({ params }) => params.map(({ name }) => name));
  return [...new Set(names)].filter((name) => name !== 'question' && name !== 'scope_id');
}

export function requestOf(offered: HintsResult, draft: Draft): Request {
  const fields = {
    context_hint: draft.hints.join('+'),
    question: draft.question.trim(),
    query: draft.sql.trim(),
    source: draft.source,
    skill: draft.skill,
    scope_id: draft.scope === 'default' ? '' : draft.scope,
    ...Object.fromEntries(extraParams(offered, draft).map((name) => [name, draft.extra[name]])),
    max_tokens: draft.budget,
    format: draft.format,
  };
  return {
    method: fields.query ? 'sql.query' : 'mcp.context',
    params: Object.fromEntries(
      Object.entries(fields).filter(([, value]) => value),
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
