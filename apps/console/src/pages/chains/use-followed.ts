import { GatewayError } from '@hintgate/client/client';
import type { BranchSummary } from '@hintgate/protocol';
import { useRef } from 'preact/hooks';
import { call, useLoad } from '../../api';
import type { Address } from './place';

const EVERY_MS = 2000;

interface Seen {
  /** Absent until it is known, and once the chain is gone or may no longer be read. */
  version: string | undefined;
  branches: BranchSummary[];
  error: Error | undefined;
}

export interface Followed extends Seen {
  /** Looks now, as after a change that this page made. */
  refresh: () => void;
}

const UNSEEN: Seen = { version: undefined, branches: [], error: undefined };

const isOutOfReach = (error: unknown): boolean =>
  error instanceof GatewayError && ['not_found', 'forbidden'].includes(error.kind);

async function lookAt(address: Address, seen: Seen): Promise<Seen> {
  try {
    const { version } = await call('chain.version', address);
    if (version === seen.version && !seen.error) return seen;
    return { version, ...(await call('chain.tree', address)), error: undefined };
  } catch (error) {
    return { ...(isOutOfReach(error) ? UNSEEN : seen), error: error as Error };
  }
}

/** Asks for a chain's version every few seconds, and for its branches whenever that has changed. */
export function useFollowed(address: Address | undefined): Followed {
  const name = JSON.stringify(address);
  const known = useRef(UNSEEN);
  const { data, reload } = useLoad(
    address ?? null,
    async () => ({ name, seen: await lookAt(address!, known.current) }),
    { everyMs: EVERY_MS },
  );
  known.current = data && data.name === name ? data.seen : UNSEEN;
  return { ...known.current, refresh: reload };
}
