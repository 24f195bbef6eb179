import type { Section, Work } from '@hintgate/protocol';
import type { Hint } from '../hint';
import { valueOf } from '../outcome';
import { derivedStep, inputStep } from '../plan-step';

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
      async run(_needs, { request: { tenant, scope, caller, params }, work }, { searcher }) {
        const request = { tenant, scope, caller, params, feeds, work };
        const version = await searcher.version(request);
        const search = (searchWork: Work): Promise<Section> =>
          searcher.search({ ...request, work: searchWork }, version);
        return { index: { version, search } };
      },
    });
    return derivedStep({
      id: 'search',
      needs: [confirmIndex],
      sources: feeds,
      run: ([confirmed], { work }) => valueOf(confirmed).index.search(work),
    });
  },
};
