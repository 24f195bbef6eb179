import { steadyNow } from '@hintgate/protocol';

/** A wall clock that is wrong for less than this long deletes nothing early. */
const SETTLE_MS = 24 * 60 * 60 * 1000;

/**
 * A time that has surely passed, to count from when deleting by age. The wall clock alone will not
 * do, since it may be far ahead for a moment. So this is the newest date in the table that is over
 * a day old, which `newestBefore` finds. A process that has run for a day can vouch for the present.
 */
export async function surelyPassed(
  newestBefore: (time: number) => Promise<number | null | undefined>,
): Promise<number> {
  const recorded = (await newestBefore(Date.now() - SETTLE_MS)) ?? 0;
  const witnessed = performance.now() >= SETTLE_MS ? Math.min(Date.now(), steadyNow()) : 0;
  return Math.max(recorded, witnessed);
}
