// A table that the reply lacks costs its caller another request, or a wrong answer. So tokens go
// wherever they buy the most chance of holding what the query needs, until they buy too little.

/** One table's chance of being needed, and what each way to show it costs in tokens. */
export interface Claimant {
  chance: number;
  outlineTokens: number;
  /** Absent for a table that is not to be described. */
  describedTokens?: number;
  /** It is described whatever that costs. */
  isFirst: boolean;
}

export type Tier = 'described' | 'outlined' | 'left';

/** Column names are worth this many tokens if their table is sure to be needed. */
export const WORTH = {
  names: 15_000,
  /** What types, keys and code meanings are worth on top of the names. */
  detail: 1600,
};

/** The packer shortens the tables that must be described, rather than leave no room for others. */
const FIRST_SHARE = 0.45;

interface Purchase {
  at: number;
  tier: Tier;
  tokens: number;
  /** Its worth for each token. Below 1 it is not worth having. */
  yield: number;
}

function purchasesOf({ chance, outlineTokens, describedTokens }: Claimant, at: number): Purchase[] {
  const names: Purchase = {
    at,
    tier: 'outlined',
    tokens: outlineTokens,
    yield: (chance * WORTH.names) / outlineTokens,
  };
  if (describedTokens === undefined) return [names];
  const tokens = Math.max(1, describedTokens - outlineTokens);
  const detail = Math.min(names.yield, (chance * WORTH.detail) / tokens);
  return [names, { at, tier: 'described', tokens, yield: detail }];
}

/**
 * The tier of each table, the tokens that are left, and whether a table was worth more than there was room for. With `spendAll`, whatever fits is outlined,
 * since nothing says which tables are needed.
 */
export function assignTiers(
  claimants: Claimant[],
  budget: number,
  spendAll: boolean,
): { tiers: Tier[]; left: number; isTight: boolean } {
  const tiers = claimants.map(({ isFirst }): Tier => (isFirst ? 'described' : 'left'));
  const first = claimants.reduce((sum, one) => sum + (one.isFirst ? one.describedTokens! : 0), 0);
  let left = budget - Math.min(first, FIRST_SHARE * budget);
  const purchases = claimants
    .flatMap((claimant, at) => (claimant.isFirst ? [] : purchasesOf(claimant, at)))
    .filter((purchase) => spendAll || purchase.yield >= 1)
    .sort((a, b) => b.yield - a.yield);
  for (const { at, tier, tokens } of purchases) {
    if (tokens > left || (tier === 'described' && tiers[at] !== 'outlined')) continue;
    tiers[at] = tier;
    left -= tokens;
  }
  const isTight = purchases.some(({ at }) => tiers[at] === 'left');
  return { tiers, left, isTight };
}
