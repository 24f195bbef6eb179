import {
  grantsOf,
  matchesAny,
  type BrowsingParams,
  type Caller,
  type ChainStore,
  type ResultOf,
} from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';

const SCOPES_AT_ONCE = 2000;

/** The cursor is the last name on the page, so it tells nothing of scopes that are not granted. */
export async function grantedScopes(
  store: ChainStore,
  caller: Caller,
  { limit, cursor }: BrowsingParams<'chain.scopes'>,
): Promise<ResultOf<'chain.scopes'>> {
  const patterns = grantsOf(caller).flatMap(({ chains, scopes }) =>
    chains === 'none' ? [] : scopes,
  );
  const scopes: ResultOf<'chain.scopes'>['scopes'] = [];
  const pace = new Pace();
  for (let after = cursor; scopes.length <= limit;) {
    const some = await store.scopes(caller.tenant, SCOPES_AT_ONCE, after);
    scopes.push(...some.filter(({ scope_id }) => matchesAny(patterns, scope_id)));
    if (some.length < SCOPES_AT_ONCE) break;
    after = some.at(-1)!.scope_id;
    if (pace.due) await pace.pause();
  }
  const page = scopes.slice(0, limit);
  return { scopes: page, cursor: scopes.length > limit ? page.at(-1)!.scope_id : undefined };
}
