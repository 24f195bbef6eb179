// A table that the reply lacks costs its caller another request, or a wrong answer. So tokens go
// wherever they buy the most chance of holding what the query needs, until they buy too little.
import { best } from '@hintgate/relevance/tables/best';

/** One table's chance of being needed, and what each way to show it costs in tokens. */
export interface Claimant {
  chance: number;
  outlineTokens: number;
  /** Its names, keys and code meanings. Absent for a table with no codes, or that is not to be described. */
  codedTokens?: number;
  /** Absent for a table that is not to be described. */
  describedTokens?: number;
  /** It is described whatever that costs. */
  isFirst: boolean;
}

export type Tier = 'described' | 'coded' | 'outlined' | 'left';

/** What each part of a table is worth in tokens, if the table is sure to be needed. */
export const WORTH = {
  names: 8000,
  /** A query that guesses a status code runs without an error, and gives a wrong answer. */
  codes: 2000,
  /** Types and comments. */
  detail: 500,
};

/** However cheap its detail, a less likely table would only distract among those described. */
export const LEAST_DESCRIBED = 0.03;

/** The packer shortens the tables that must be described, rather than leave no room for others. */
const FIRST_SHARE = 0.45;

/** One step up for one table. */
interface Purchase {
  at: number;
  from: Tier;
  to: Tier;
  tokens: number;
  /** Its worth for each token. Below 1 it is not worth having. */
  yield: number;
}

/** Adds the steps up for one table that yield at least so much. */
function addPurchases(purchases: Purchase[], claimant: Claimant, at: number, least: number): void {
  const { chance, outlineTokens, codedTokens, describedTokens } = claimant;
  let [spent, perToken] = [0, Infinity];
  let from: Tier = 'left';
  const offer = (to: Tier, total: number, worth: number): void => {
    const tokens = Math.max(1, total - spent);
    // A step can be bought only after the one before it.
    perToken = Math.min(perToken, (chance * worth) / tokens);
    if (perToken >= least) purchases.push({ at, from, to, tokens, yield: perToken });
    from = to;
    spent += tokens;
  };
  offer('outlined', outlineTokens, WORTH.names);
  if (chance < LEAST_DESCRIBED) return;
  if (codedTokens !== undefined) offer('coded', codedTokens, WORTH.codes);
  if (describedTokens !== undefined) offer('described', describedTokens, WORTH.detail);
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
  const purchases: Purchase[] = [];
  claimants.forEach((claimant, at) => {
    const isWorthNaming = spendAll || claimant.chance * WORTH.names >= claimant.outlineTokens;
    if (!claimant.isFirst && isWorthNaming) addPurchases(purchases, claimant, at, spendAll ? 0 : 1);
  });
  for (const { at, from, to, tokens } of best(purchases, Infinity, (one) => one.yield)) {
    if (tokens > left || tiers[at] !== from) continue;
    tiers[at] = to;
    left -= tokens;
  }
  const isTight = purchases.some(({ at }) => tiers[at] === 'left');
  return { tiers, left, isTight };
}
