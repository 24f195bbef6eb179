import {
  grantsOf,
  HintgateError,
  matchesAny,
  mayReview,
  unionOf,
  type Caller,
  type Grant,
  type Permission,
} from '@hintgate/protocol';

const RULES: Record<Permission, { holds(grant: Grant): boolean; needs: string }> = {
  context: { holds: () => true, needs: 'a key' },
  read_chains: { holds: ({ chains }) => chains !== 'none', needs: 'a key that may read chains' },
  write_chains: { holds: ({ chains }) => chains === 'write', needs: 'a key that may write chains' },
  erase_chains: {
    holds: ({ admin, chains }) => admin && chains === 'write',
    needs: 'an admin key that may write chains',
  },
  write_documents: {
    holds: ({ documents }) => documents === 'write',
    needs: 'a key that may write documents',
  },
  review_knowledge: {
    holds: mayReview,
    needs: 'an admin key for all scopes that may write documents',
  },
  admin: { holds: ({ admin }) => admin, needs: 'an admin key' },
};

export function hasPermission(caller: Caller, permission: Permission): boolean {
  return grantsOf(caller).some((grant) => RULES[permission].holds(grant));
}

export function requirePermission(caller: Caller, method: string, permission: Permission): void {
  if (hasPermission(caller, permission)) return;
  throw new HintgateError(
    'forbidden',
    'not_permitted',
    `${method} needs ${RULES[permission].needs}.`,
  );
}

/**
 * The caller with only the rights that it has in `scope`. Throws unless one grant gives both the
 * permission and the scope. A method that has no scope, such as a listing, gets the whole caller.
 */
export function callerInScope(caller: Caller, permission: Permission, scope: unknown): Caller {
  if (typeof scope !== 'string') return caller;
  const permits = (grant: Grant): boolean => RULES[permission].holds(grant);
  const grants = grantsOf(caller).filter(({ scopes }) => matchesAny(scopes, scope));
  if (!grants.some(permits)) {
    const { scopes } = unionOf(grantsOf(caller).filter(permits));
    const limit = grants.length > 0 ? ' for this method' : '';
    throw new HintgateError(
      'forbidden',
      'scope_not_granted',
      `This key may not use the scope "${scope}"${limit}. Give a scope_id that matches ${scopes.join(' or ') || 'its grants'}.`,
    );
  }
  if (!caller.grants) return caller;
  // An admin may override a lock, so that right must come from a grant that permits the write.
  return { ...caller, ...unionOf(grants), admin: unionOf(grants.filter(permits)).admin, grants };
}
