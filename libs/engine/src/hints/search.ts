import type { Hint } from '../hint';
import { valueOf } from '../outcome';
import { derivedStep } from '../plan-step';
import { searchFor } from '../search-index';

export const searchHint: Hint = {
  name: 'search',
  description: 'The best passages of documents, files and indexed rows for the question',
  weight: 3,
  local: true,
  availableTo: ({ feeds }, { documents }) => feeds.length > 0 || documents !== 'none',
  isDefault: ({ databases }, { hasQuestion }) => hasQuestion || databases.length === 0,
  plan: ({ feeds, searchIndex }) =>
    derivedStep({
      id: 'search',
      needs: [searchIndex],
      sources: feeds,
      run: ([confirmed], context) => searchFor(valueOf(confirmed).index, context),
    }),
};
