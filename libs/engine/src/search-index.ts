import { endsWithin, type SearchRequest, type Section, type Work } from '@hintgate/protocol';
import { expected } from './outcome';
import { inputStep, type PlanStep, type StepContext, type Versioned } from './plan-step';

/** Ranking reads this many hits, and waits for them no longer than this. */
const FOR_RANKING = { hits: 3, waitMs: 1000 };

/** The documents that a request may search, at the version that was confirmed for it. */
export interface ConfirmedIndex extends Versioned {
  /** The `search` hint and the ranking of tables share one search. */
  search(work: Work): Promise<Section>;
}

export type SearchIndexStep = PlanStep<{ index: ConfirmedIndex }>;

/** Undefined if it fails or is late, which must cost the `search` hint alone. */
async function ifInTime<T>(
  pending: Promise<T>,
  { work, provenance }: StepContext,
): Promise<T | undefined> {
  const waitMs = Math.min(FOR_RANKING.waitMs, work.deadline.remainingMs / 4);
  try {
    if (await endsWithin(waitMs, pending)) return await pending;
  } catch (error) {
    expected(error);
  }
  provenance.volatile = true;
  return undefined;
}

/** It does not hold up the ranking of tables: an index that is slow to confirm gets no version. */
export function searchIndexStep(feeds: string[]): SearchIndexStep {
  return inputStep({
    id: 'version:search',
    needs: [],
    async run(_needs, context, { searcher }) {
      const { tenant, scope, caller, params } = context.request;
      const askedFor = (work: Work): SearchRequest => {
        return { tenant, scope, caller, params, feeds, work };
      };
      const confirming = searcher.version(askedFor(context.work));
      let found: Promise<Section> | undefined;
      const search = (work: Work): Promise<Section> =>
        (found ??= confirming.then((version) => searcher.search(askedFor(work), version)));
      return { index: { version: (await ifInTime(confirming, context)) ?? null, search } };
    },
  });
}

export async function searchFor(index: ConfirmedIndex, context: StepContext): Promise<Section> {
  const section = await index.search(context.work);
  if (section.isProvisional) context.provenance.volatile = true;
  return section;
}

/** The texts of the question's best hits, for ranking tables. It never fails. */
export async function bestPassages(index: ConfirmedIndex, context: StepContext): Promise<string[]> {
  if (index.version === null) return [];
  const section = await ifInTime(searchFor(index, context), context);
  return section?.items.slice(0, FOR_RANKING.hits).map(({ forms }) => forms[0]!.text()) ?? [];
}
