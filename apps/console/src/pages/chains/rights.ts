import type { InspectedObject } from '@hintgate/protocol';
import { matchesAny } from '@hintgate/protocol/caller';
import type { Identity } from '../../api';

export type Change = 'hide' | 'restore' | 'lock' | 'unlock';

export interface Rights {
  mayWrite: boolean;
  isAdmin: boolean;
  isOnKeptBranch: boolean;
}

export const READ_ONLY = 'This key may read the chains of this scope, but not change them.';

/** One grant must allow a whole action, so only those that may write in this scope count. */
export function rightsOf(me: Identity, scope: string, isOnKeptBranch: boolean): Rights {
  const grants = (me.grants ?? [me]).filter(
    ({ chains, scopes }) => chains === 'write' && matchesAny(scopes, scope),
  );
  return {
    mayWrite: grants.length > 0,
    isAdmin: grants.some(({ admin }) => admin),
    isOnKeptBranch,
  };
}

/** Why the gateway would refuse this change, if it would. */
export function whyNot(
  change: Change,
  { status, step }: InspectedObject,
  { mayWrite, isAdmin, isOnKeptBranch }: Rights,
): string | undefined {
  if (!mayWrite) return READ_ONLY;
  if (isOnKeptBranch) return 'This branch is only kept as a record. Fork it to go on from here.';
  if (status === 'deleted') return 'A deleted object cannot change.';
  if (change === 'unlock' && !isAdmin) return 'Only an admin may unlock an object.';
  if (change === 'hide') {
    if (status === 'locked') return 'A locked object stays in view. Unlock it first.';
    if (status === 'readonly' && !isAdmin) return 'Only an admin may hide a readonly object.';
    if (step?.status === 'locked') return 'A step is hidden whole, and part of this one is locked.';
  }
  if (change === 'lock') {
    if (status === 'hidden') return 'Locking would put it back in view. Restore it first.';
    if (step && step.status !== 'locked')
      return `A step is kept whole, and part of this one is ${step.status}.`;
  }
  return undefined;
}
