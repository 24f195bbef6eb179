import { hash } from 'node:crypto';
import { HintgateError, type Caller } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { parseRate, type Rate } from '@hintgate/protocol/rate';
import type { KeyGrants } from './settings';

/** A caller that presented a key or a token. */
export interface KnownCaller extends Caller {
  /** What limits are counted against: the same on every gateway, and no secret. */
  account: string;
  rate: Rate | undefined;
}

export const accountOf = (caller: Partial<KnownCaller>): string => caller.account ?? 'local';

/** How every key from `hintgate keys` starts. */
export const KEY_PREFIX = 'hg_';

export const hashOfKey = (key: string): string => hash('sha256', key, 'hex');

export function callerOfKey(keyHash: string, grants: KeyGrants): KnownCaller {
  const { name, tenant, sources, scopes, admin } = grants;
  const level = grants.readonly ? 'read' : 'write';
  return {
    name,
    tenant,
    sources,
    scopes,
    // A key that was stored before there were providers has no such field.
    providers: grants.providers ?? [],
    chains: grants.chains ?? level,
    documents: grants.documents ?? level,
    admin,
    account: digest([tenant, name, keyHash]),
    rate: parseRate(grants.rate_limit),
  };
}

export function unauthenticated(reason: string, message: string): HintgateError {
  return new HintgateError('unauthenticated', reason, message);
}
