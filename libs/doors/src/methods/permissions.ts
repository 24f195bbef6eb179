import { HintgateError, matchesAny, type Caller, type Permission } from '@hintgate/protocol';

const RULES: Record<Permission, { holds(caller: Caller): boolean; needs: string }> = {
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
  admin: { holds: ({ admin }) => admin, needs: 'an admin key' },
};

export function hasPermission(caller: Caller, permission: Permission): boolean {
  return RULES[permission].holds(caller);
}

export function requirePermission(caller: Caller, method: string, permission: Permission): void {
  if (hasPermission(caller, permission)) return;
  throw new HintgateError(
    'forbidden',
    'not_permitted',
    `${method} needs ${RULES[permission].needs}.`,
  );
}

export function requireScope({ scopes }: Caller, scope: unknown): void {
  if (typeof scope !== 'string' || matchesAny(scopes, scope)) return;
  throw new HintgateError(
    'forbidden',
    'scope_not_granted',
    `This key may not use the scope "${scope}". Give a scope_id that matches ${scopes.join(' or ') || 'its grants'}.`,
  );
}
