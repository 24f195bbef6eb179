import { endsWithin, type Section, type Work } from '@hintgate/protocol';
import type { Passages } from '../database/focus';
import type { Hint } from '../hint';
import { expected, valueOf } from '../outcome';
import {
  derivedStep,
  inputStep,
  type InputPorts,
  type PlanStep,
  type StepContext,
  type StepRequest,
} from '../plan-step';

/** Ranking reads this many hits, and waits for them no longer than this. */
const FOR_RANKING = { hits: 3, waitMs: 1000 };

interface ConfirmedIndex {
  version: string;
  search(work: Work): Promise<Section>;
}

/** The hint and the ranking of tables share one check of the index, and one search. */
const confirmedFor = new WeakMap<StepRequest, Promise<ConfirmedIndex>>();

function indexFor(
  feeds: string[],
  { request, work }: StepContext,
  { searcher }: InputPorts,
): Promise<ConfirmedIndex> {
  const confirm = async (): Promise<ConfirmedIndex> => {
    const asked = { ...request, feeds, work };
    const version = await searcher.version(asked);
    let found: Promise<Section> | undefined;
    return {
      version,
      search: (own) => (found ??= searcher.search({ ...asked, work: own }, version)),
    };
  };
  if (!confirmedFor.has(request)) confirmedFor.set(request, confirm());
  return confirmedFor.get(request)!;
}

/** Undefined if it fails or is late, which must cost the `search` hint alone. */
async function ifInTime<T>(
  pending: Promise<T>,
  { work, provenance }: StepContext,
): Promise<T | undefined> {
  const waitMs = Math.min(FOR_RANKING.waitMs, work.deadline.remainingMs / 4);
  if (await endsWithin(waitMs, pending).catch((error: unknown) => !expected(error))) return pending;
  provenance.volatile = true;
  return undefined;
}

/** The step that lets the ranking of tables read the question's best hits. */
export function passagesStep(feeds: string[]): PlanStep<Passages> {
  return inputStep({
    id: 'passages',
    needs: [],
    async run(_needs, context, ports) {
      const index = await ifInTime(indexFor(feeds, context, ports), context);
      const best = async (ranking: StepContext): Promise<string[]> => {
        const section = index && (await ifInTime(index.search(ranking.work), ranking));
        return section?.items.slice(0, FOR_RANKING.hits).map(({ forms }) => forms[0]!.text()) ?? [];
      };
      return { index: { version: index?.version ?? null, best } };
    },
  });
}

export const searchHint: Hint = {
  name: 'search',
  description: 'The best passages of documents, files and indexed rows for the question',
  weight: 3,
  local: true,
  availableTo: ({ feeds }, { documents }) => feeds.length > 0 || documents !== 'none',
  isDefault: ({ databases }, { hasQuestion }) => hasQuestion || databases.length === 0,
  plan({ feeds }) {
    const confirmIndex = inputStep({
      id: 'version:search',
      needs: [],
      run: async (_needs, context, ports) => ({ index: await indexFor(feeds, context, ports) }),
    });
    return derivedStep({
      id: 'search',
      needs: [confirmIndex],
      sources: feeds,
      run: ([confirmed], { work }) => valueOf(confirmed).index.search(work),
    });
  },
};
