import type { BranchSummary, ChainName, ChainStore } from '@hintgate/protocol';
import type { Listings } from './listing';
import { unlessDeleted } from './unless-deleted';

/** Once this many objects have been counted, the family's other filtered forks are not. */
const MOST_COUNTED = 200_000;

/** The branches of a family, with what each filtered fork left behind. This chain is counted first. */
export async function countedBranches(
  store: ChainStore,
  listings: Listings,
  name: ChainName,
): Promise<BranchSummary[]> {
  const branches = await store.tree(name);
  const rank = ({ chain_id, current }: BranchSummary): number =>
    2 * Number(chain_id === name.name) + Number(current);
  let counted = 0;
  for (const branch of branches
    .filter(({ filtered }) => filtered)
    .sort((a, b) => rank(b) - rank(a))) {
    if (counted >= MOST_COUNTED) break;
    counted += branch.length;
    branch.left_out = await unlessDeleted(
      store.read({ ...name, name: branch.chain_id }, async (chain) => {
        const path = branch.current ? chain : await chain.branch(branch.branch);
        return (await listings.of(path)).leftOut.length;
      }),
    );
  }
  return branches;
}
