import type { Searcher, SearchRequest } from '@hintgate/protocol';
import type { Hint } from '../hint';
import { valueOf } from '../outcome';
import type { StepContext, Task } from '../plan';

export function searchHint(searcher: Searcher): Hint {
  return {
    name: 'search',
    description: 'The best passages of documents, files and indexed rows for the question',
    params: {},
    dependsOn: [],
    weight: 3,
    availableTo: (caller, _databases, feeds) => feeds > 0 || caller.documents !== 'none',
    plan({ feeds }) {
      const requestOf = ({ request, work }: StepContext): SearchRequest => ({
        tenant: request.tenant,
        scope: request.scope,
        caller: request.call.caller,
        params: request.params,
        feeds,
        work,
      });
      const version: Task<string> = {
        id: 'version:search',
        needs: [],
        touchesSource: false,
        run: (step) => searcher.version(requestOf(step)),
      };
      return {
        result: {
          id: 'search',
          needs: [version],
          touchesSource: false,
          run: async (step) => ({
            ...(await searcher.search(requestOf(step), valueOf(step.outcomeOf(version)))),
            cached: false,
          }),
        },
        stamps: [version],
        sources: feeds,
      };
    },
  };
}
