// The writes of calls to a model can reach the store in any order, so each object notes its call's time.
import type { ChainReader, Entry } from '@hintgate/protocol';

/** How far from the head a call's objects are looked for, behind others that were appended. */
const RECENT_OBJECTS = 64;

/** Where a call stands among those of its chain. */
export interface CallOrder {
  calledAt: number;
  /** Whether its client has stopped waiting, and so may have gone on without it. */
  isAbandoned(): boolean;
}

export const recentEntries = (chain: ChainReader): Promise<Entry[]> =>
  chain.entries([[chain.state.length - RECENT_OBJECTS, chain.state.length]]);

/** A call comes after all that it found stored, even if another gateway's clock is ahead. */
export const timeAfter = (found: Entry[], arrivedAt: number): number =>
  found.reduce((time, { traits }) => Math.max(time, (traits.calledAt ?? 0) + 1), arrivedAt);

/** Such a call may add to the chain, but may not take the head away from other objects. */
export async function isOvertaken(chain: ChainReader, order: CallOrder): Promise<boolean> {
  const recent = await recentEntries(chain);
  return (
    order.isAbandoned() || recent.some(({ traits }) => (traits.calledAt ?? 0) > order.calledAt)
  );
}
