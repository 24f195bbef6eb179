import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { HintgateError, invalidParams, messageOf } from '@hintgate/protocol';
import { addKey, readKeys } from '@hintgate/store/access/key-store';
import type { Store } from '@hintgate/store/connection';
import { issueText } from '@hintgate/text/lenient-parse';
import { callerOfKey, hashOfKey, KEY_PREFIX } from './callers';
import { keyGrants, type AccessSettings, type KeyGrants } from './settings';

export { forgetRevokedKeys, revokeKey } from '@hintgate/store/access/key-store';

export interface KeyListing {
  name: string;
  tenant: string;
  sources: readonly string[];
  scopes: readonly string[];
  providers: readonly string[];
  chains: string;
  documents: string;
  admin: boolean;
  rate_limit: string | undefined;
  status: 'active' | 'revoked' | 'config';
  created_at: string | undefined;
}

function writePrivately(file: string, text: string): void {
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    renameSync(draft, file);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const message = `Cannot write ${file}, so no key was made: ${messageOf(error)}`;
    throw new HintgateError('unavailable', 'cannot_write', message);
  }
}

/** Resolves to the new key, or to nothing where `ifNone` is set and a key was made before. */
export async function createKey(
  store: Store,
  given: Record<string, unknown>,
  { ifNone = false, out }: { ifNone?: boolean; out?: string },
): Promise<string | undefined> {
  const { data: grants, error } = keyGrants.safeParse(given);
  if (!grants) {
    const faults = error.issues.map((issue) => issueText(issue, keyGrants, given));
    throw invalidParams('invalid_params', faults.join(' '));
  }
  if (out !== undefined && !ifNone && existsSync(out))
    throw invalidParams('file_exists', `${out} exists, and may hold a key. Name another file.`);
  const key = KEY_PREFIX + randomBytes(32).toString('base64url');
  const row = {
    hash: hashOfKey(key),
    name: grants.name,
    grants: JSON.stringify(grants),
    created_at: Date.now(),
    revoked_at: null,
  };
  const handOver = (): void => {
    if (out !== undefined) writePrivately(out, `${key}\n`);
  };
  return (await addKey(store, row, { ifNone, handOver })) ? key : undefined;
}

function listing(grants: KeyGrants, status: KeyListing['status'], createdAt?: number): KeyListing {
  const { account: _account, rate, ...caller } = callerOfKey('', grants);
  const created_at = createdAt === undefined ? undefined : new Date(createdAt).toISOString();
  return { ...caller, rate_limit: rate?.text, status, created_at };
}

export async function listKeys(store: Store, { keys }: AccessSettings): Promise<KeyListing[]> {
  return [
    ...keys.map((grants) => listing(grants, 'config')),
    ...(await readKeys(store)).map(({ grants, revoked_at, created_at }) =>
      listing(JSON.parse(grants) as KeyGrants, revoked_at ? 'revoked' : 'active', created_at),
    ),
  ];
}
