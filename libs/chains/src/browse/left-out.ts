import type { BranchSummary, ChainStore, ChainSummary, Scope } from '@hintgate/protocol';
import type { Listings } from './listing';
import { unlessDeleted } from './unless-deleted';

/** Once this many objects have been gone through, the other filtered forks are not counted. */
const MOST_COUNTED = 200_000;

/** Sets `left_out` on the filtered forks among these chains or branches. Those of `first` go first. */
export async function countLeftOut(
  store: ChainStore,
  listings: Listings,
  scope: Scope,
  rows: (ChainSummary | BranchSummary)[],
  first?: string,
): Promise<void> {
  const keptBranch = (row: ChainSummary | BranchSummary): number | undefined =>
    'branch' in row && !row.current ? row.branch : undefined;
  const rank = (row: ChainSummary | BranchSummary): number =>
    2 * Number(row.chain_id === first) + Number(keptBranch(row) === undefined);
  let counted = 0;
  for (const row of rows.filter(({ filtered }) => filtered).sort((a, b) => rank(b) - rank(a))) {
    if (counted >= MOST_COUNTED) break;
    counted += row.length;
    const branch = keptBranch(row);
    row.left_out = await unlessDeleted(
      store.read({ ...scope, name: row.chain_id }, async (chain) => {
        const path = branch === undefined ? chain : await chain.branch(branch);
        return (await listings.of(path)).leftOut.length;
      }),
    );
  }
}
