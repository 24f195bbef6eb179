import { hrefOf, type Route, type Target } from '../../route';

export interface Address {
  scope_id: string;
  chain_id: string;
}

/** A chain, as it is open on the page. */
export interface Place {
  address: Address;
  /** Absent for the current branch. */
  branch: number | undefined;
  query: Route['query'];
}

export function placeOf({ path: [scope_id, chain_id], query }: Route): Place | undefined {
  if (scope_id === undefined || chain_id === undefined) return undefined;
  const branch = /^\d{1,9}$/.test(query.branch ?? '') ? Number(query.branch) : undefined;
  return { address: { scope_id, chain_id }, branch, query };
}

export const chainTarget = ({ scope_id, chain_id }: Address, query: Target['query']): Target => ({
  page: 'chains',
  path: [scope_id, chain_id],
  query,
});

/** Another chain of the scope, or one of its branches. The search stays, and all else starts anew. */
export const relativeTarget = (
  { address, query: { search } }: Place,
  chain_id: string,
  more?: Target['query'],
): Target => chainTarget({ ...address, chain_id }, { search, ...more });

/** The same chain, with some of the address changed. */
export const hrefWith = ({ address, query }: Place, changes: Target['query']): string =>
  hrefOf(chainTarget(address, { ...query, ...changes }));

export const objectHref = (place: Place, id: string): string =>
  hrefWith(place, { at: id, view: undefined });
