import type { Form, Item } from '@hintgate/protocol';

export interface Claim {
  /** Best first. */
  items: Item[];
  /** Its share of a tight budget. */
  weight: number;
  /** Its further items compete with the other claims' detail, and do not go before it. */
  fillsUp?: boolean;
}

/** What a claim was given: for each of its first items, the place of the chosen form. */
export interface Share {
  levels: number[];
  tokens: number;
}

/** Most costs are known already. Any other is known once its promise has resolved. */
export type Cost = (form: Form, item: Item) => number | Promise<number>;

/** Tells whether the claim can go on. One that has to wait for a cost does nothing, and is made again. */
type Move = () => boolean | Promise<unknown>;

/**
 * Shares a budget between claims. Optional detail goes before whole items do: items are first taken
 * in their leanest form, in turns by weight, and what is left buys detail for the best ones.
 */
export async function allocate(claims: Claim[], budget: number, cost: Cost): Promise<Share[]> {
  const whole = await allInFull(claims, budget, cost);
  if (whole) return whole;

  const shares = claims.map((): Share => ({ levels: [], tokens: 0 }));
  let left = budget;
  const spend = (share: Share, tokens: number): boolean => {
    if (!(tokens <= left)) return false;
    share.tokens += tokens;
    left -= tokens;
    return true;
  };

  const takeItem =
    (items: Item[], share: Share): Move =>
    () => {
      const item = items[share.levels.length];
      if (!item) return false;
      const last = item.forms.length - 1;
      for (let level = item.hasLastResort ? last - 1 : last; level <= last; level++) {
        const tokens = cost(item.forms[level]!, item);
        if (typeof tokens !== 'number') return tokens;
        if (!spend(share, tokens)) continue;
        share.levels.push(level);
        return true;
      }
      return false;
    };

  // Each item gains one step of detail before any gains a second.
  const addDetail = (items: Item[], share: Share): Move => {
    const waiting = [...share.levels.keys()].filter((at) => share.levels[at]! > 0);
    let next = 0;
    return () => {
      const at = waiting[next];
      if (at === undefined) return false;
      const [item, level] = [items[at]!, share.levels[at]!];
      const richer = cost(item.forms[level - 1]!, item);
      if (typeof richer !== 'number') return richer;
      next++;
      if (!spend(share, richer - (cost(item.forms[level]!, item) as number))) return true;
      share.levels[at] = level - 1;
      if (level > 1) waiting.push(at);
      return true;
    };
  };

  for (const isForDetail of [false, true]) {
    const open = claims.map(({ items, weight, fillsUp }, at) => {
      const share = shares[at]!;
      const move = (isForDetail && !fillsUp ? addDetail : takeItem)(items, share);
      return { weight, share, move, keepsRoundOpen: isForDetail || !fillsUp };
    });
    while (open.some(({ keepsRoundOpen }) => keepsRoundOpen)) {
      // The next move goes to whichever claim has had least for its weight.
      const next = open.reduce((a, b) =>
        b.share.tokens / b.weight < a.share.tokens / a.weight ? b : a,
      );
      const goesOn = next.move();
      if (goesOn === false) open.splice(open.indexOf(next), 1);
      else if (goesOn !== true) await goesOn;
    }
  }
  return shares;
}

async function allInFull(
  claims: Claim[],
  budget: number,
  cost: Cost,
): Promise<Share[] | undefined> {
  const shares: Share[] = [];
  let total = 0;
  for (const { items } of claims) {
    const before = total;
    for (const item of items) {
      const tokens = cost(item.forms[0]!, item);
      total += typeof tokens === 'number' ? tokens : await tokens;
      if (total > budget) return undefined;
    }
    shares.push({ levels: items.map(() => 0), tokens: total - before });
  }
  return shares;
}
