import { mapPaced } from '@hintgate/text/pace';
import type { KeptRequest } from './kept-request';

/** One check of a schema serves all the statements of this long. */
const RECHECK_AFTER_MS = 1000;

/** Must come before these requests are first shown. Until then each holds its databases in memory. */
export async function recheckMasks(requests: KeptRequest[]): Promise<void> {
  const due = requests.filter((request) => request.query && request.facts.rechecks);
  await Promise.all(
    [...new Set(due.flatMap(({ facts }) => facts.rechecks ?? []))].map(async (recheck) => {
      const mask = await recheck();
      if (!mask) return;
      await mapPaced(due, ({ facts, query }) => {
        if (facts.rechecks?.includes(recheck))
          facts.maskedQuery = mask(facts.maskedQuery ?? query!);
      });
    }),
  );
  for (const { facts } of due) facts.rechecks = undefined;
}

/** By the time that someone looks, a schema may have changed again, and no longer tell what is secret. */
export class RecheckTimer {
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly keptRequests: () => KeptRequest[]) {}

  start(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void recheckMasks(this.keptRequests());
    }, RECHECK_AFTER_MS).unref();
  }

  close(): void {
    clearTimeout(this.#timer);
  }
}
