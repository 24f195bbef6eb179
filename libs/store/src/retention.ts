import { steadyNow } from '@hintgate/protocol';

/** A wall clock that is wrong for less than this long deletes nothing early. */
const SETTLE_MS = 24 * 60 * 60 * 1000;

/**
 * A time that has surely passed, to count from when deleting by age. The wall clock alone will not
 * do, since it may be far ahead for a moment. The steady clock is as wrong if the process started
 * in that moment, so for its first day it goes by the data too: `newestBefore` finds the newest
 * date in the table that is over a day old.
 */
export async function surelyPassed(
  newestBefore: (time: number) => Promise<number | null | undefined>,
): Promise<number> {
  const now = Math.min(Date.now(), steadyNow());
  if (performance.now() >= SETTLE_MS) return now;
  return (await newestBefore(now - SETTLE_MS)) ?? 0;
}
