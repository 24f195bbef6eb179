import { DEFAULTS } from './limits';

export type Access = 'none' | 'read' | 'write';

/** Who is asking. It comes from authentication, never from a request's params. */
export interface Caller {
  name: string;
  tenant: string;
  /** Name patterns, in which `*` stands for any text. */
  sources: readonly string[];
  scopes: readonly string[];
  chains: Access;
  documents: Access;
  admin: boolean;
}

/** The caller of a gateway that has no keys, and of the command line. */
export const LOCAL_CALLER: Caller = {
  name: 'local',
  tenant: DEFAULTS.tenant,
  sources: ['*'],
  scopes: ['*'],
  chains: 'write',
  documents: 'write',
  admin: true,
};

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
