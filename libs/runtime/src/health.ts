import { Deadline, messageOf } from '@hintgate/protocol';
import { pingStore } from '@hintgate/store/migrations';
import type { Core } from './core';

const STORE_WAIT_MS = 2000;

/** Anyone may read it, so it names no source. */
export interface Health {
  /** A degraded gateway is still ready: it serves what it can. */
  status: 'ok' | 'degraded' | 'unready';
  problems: string[];
}

export async function healthOf(
  { store, backend, engine: { sources } }: Core,
  configProblems: string[],
): Promise<Health> {
  const problems = [...configProblems, ...(backend.status?.().problems ?? [])];
  const cutOff = sources.filter(({ state }) => state !== 'closed').length;
  if (cutOff > 0)
    problems.push(`${cutOff} of ${sources.length} sources are cut off by their breakers.`);
  const deadline = new Deadline(STORE_WAIT_MS);
  try {
    await deadline.race(pingStore(store));
    return { status: problems.length > 0 ? 'degraded' : 'ok', problems };
  } catch (error) {
    const problem = deadline.reason ? 'The store does not answer.' : messageOf(error);
    return { status: 'unready', problems: [problem, ...problems] };
  } finally {
    deadline.release();
  }
}
