import { matchesAny, unionOf, type Grant, type Permission } from '@hintgate/protocol';
import fc from 'fast-check';
import { callerInScope, hasPermission } from './permissions';

const NOTHING: Grant = { sources: [], scopes: [], chains: 'none', documents: 'none', admin: false };

function tokenWith(...parts: Partial<Grant>[]) {
  const grants = parts.map((part) => ({ ...NOTHING, ...part }));
  return { name: 'jwt:ann', tenant: 'acme', ...unionOf(grants), grants };
}

test("an auditor who may write her own chains may not touch anyone else's", () => {
  const ann = tokenWith(
    { sources: ['handbook'], scopes: ['user:ann'], chains: 'write' },
    { sources: ['shop'], scopes: ['*'], admin: true },
  );
  for (const permission of ['read_chains', 'write_chains'] as const)
    expect(() => callerInScope(ann, permission, 'user:bob')).toThrow(
      /this method.*matches user:ann/,
    );
  expect(hasPermission(ann, 'erase_chains')).toBe(false);
  expect(callerInScope(ann, 'write_chains', 'user:ann').admin).toBe(false);
  expect(callerInScope(ann, 'context', 'user:bob').sources).toEqual(['shop']);
  expect(callerInScope(ann, 'context', 'user:ann').sources).toEqual(['handbook', 'shop']);
});

test('several grants allow exactly what one of them allows alone', () => {
  const level = fc.constantFrom('none', 'read', 'write');
  const names = fc.subarray(['a', 'b', '*']);
  const grant = fc.record({
    sources: names,
    scopes: names,
    chains: level,
    documents: level,
    admin: fc.boolean(),
  });
  const permissions = fc.constantFrom<Permission>(
    'context',
    'read_chains',
    'write_chains',
    'erase_chains',
    'write_documents',
    'admin',
  );
  fc.assert(
    fc.property(
      fc.array(grant, { minLength: 2, maxLength: 4 }),
      permissions,
      (grants, permission) => {
        const rights = (...some: Grant[]) => {
          try {
            const { admin, sources } = callerInScope(tokenWith(...some), permission, 'a');
            return [true, admin, permission === 'context' && matchesAny(sources, 'b')];
          } catch {
            return [false, false, false];
          }
        };
        const alone = grants.map((each) => rights(each));
        expect(rights(...grants)).toEqual([0, 1, 2].map((at) => alone.some((each) => each[at])));
      },
    ),
    { seed: 13, numRuns: 500 },
  );
});
