import { DEFAULTS } from './limits';

export type Access = 'none' | 'read' | 'write';

/** Rights that hold together: each applies in these scopes, and only there. */
export interface Grant {
  /** Name patterns, in which `*` stands for any text. */
  sources: readonly string[];
  scopes: readonly string[];
  providers: readonly string[];
  chains: Access;
  documents: Access;
  admin: boolean;
}

/** Who is asking. It comes from authentication, never from a request's params. */
export interface Caller extends Grant {
  name: string;
  tenant: string;
  /**
   * Present where a token matches several grants. The caller's own fields are then their union,
   * which says what to list. Whether an action is allowed is decided by one grant at a time.
   */
  grants?: readonly Grant[];
}

export const grantsOf = (caller: Caller): readonly Grant[] => caller.grants ?? [caller];

const highest = (levels: Access[]): Access =>
  (['write', 'read'] as const).find((level) => levels.includes(level)) ?? 'none';

export function unionOf(grants: readonly Grant[]): Grant {
  return {
    sources: [...new Set(grants.flatMap(({ sources }) => sources))],
    scopes: [...new Set(grants.flatMap(({ scopes }) => scopes))],
    providers: [...new Set(grants.flatMap(({ providers }) => providers))],
    chains: highest(grants.map(({ chains }) => chains)),
    documents: highest(grants.map(({ documents }) => documents)),
    admin: grants.some(({ admin }) => admin),
  };
}

/** The caller of a gateway that has no keys, and of the command line. */
export const LOCAL_CALLER: Caller = {
  name: 'local',
  tenant: DEFAULTS.tenant,
  sources: ['*'],
  scopes: ['*'],
  providers: ['*'],
  chains: 'write',
  documents: 'write',
  admin: true,
};

/** Metrics name every source, and cover all tenants. */
export const mayReadMetrics = ({ tenant, sources }: Pick<Caller, 'tenant' | 'sources'>): boolean =>
  tenant === DEFAULTS.tenant && sources.includes('*');

/** The namespace of history, documents and chains. */
export interface Scope {
  tenant: string;
  scope: string;
}

export function matchesPattern(pattern: string, name: string): boolean {
  if (pattern === '*') return true;
  const [head = '', ...parts] = pattern.split('*');
  const tail = parts.pop();
  if (tail === undefined) return pattern === name;
  if (!name.startsWith(head)) return false;
  let position = head.length;
  for (const part of parts) {
    const found = name.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return name.length - tail.length >= position && name.endsWith(tail);
}

export function matchesAny(patterns: readonly string[], name: string): boolean {
  return patterns.some((pattern) => matchesPattern(pattern, name));
}

/** A source that reads through a database is granted with that database, or alone by its own name. */
export function isGranted(
  patterns: readonly string[],
  { name, grant }: { name: string; grant: string },
): boolean {
  return matchesAny(patterns, name) || matchesAny(patterns, grant);
}

const owners = new WeakMap<Caller, string>();

/** Names the caller among those of all tenants. Every request looks it up in several maps. */
export function ownerOf(caller: Caller): string {
  let owner = owners.get(caller);
  if (owner === undefined)
    owners.set(caller, (owner = JSON.stringify([caller.tenant, caller.name])));
  return owner;
}
