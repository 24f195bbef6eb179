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

export type Cost = (form: Form, item: Item) => Promise<number>;

/**
 * Shares a budget between claims. Optional detail goes before whole items do: items are first taken
 * in their leanest form, in turns by weight, and what is left buys detail for the best ones.
 */
export async function allocate(claims: Claim[], budget: number, cost: Cost): Promise<Share[]> {
  const costAt = (item: Item, level: number): Promise<number> =>
    cost(item.forms[level] as Form, item);
  const whole = await allInFull(claims, budget, costAt);
  if (whole) return whole;

  const shares = claims.map((): Share => ({ levels: [], tokens: 0 }));
  let left = budget;
  const spend = (share: Share, tokens: number): boolean => {
    if (!(tokens <= left)) return false;
    share.tokens += tokens;
    left -= tokens;
    return true;
  };
  /** Gives the next move to whichever claim has had least for its weight, while `goesOn`. */
  const inTurns = async (
    mover: (claim: Claim, share: Share) => () => Promise<boolean>,
    goesOn: (open: Claim[]) => boolean,
  ): Promise<void> => {
    const open = claims.map((claim, at) => {
      const share = shares[at] as Share;
      return { ...claim, share, move: mover(claim, share) };
    });
    while (goesOn(open)) {
      const next = open.reduce((a, b) =>
        b.share.tokens / b.weight < a.share.tokens / a.weight ? b : a,
      );
      if (!(await next.move())) open.splice(open.indexOf(next), 1);
    }
  };

  const takeItem = (items: Item[], share: Share) => async (): Promise<boolean> => {
    const item = items[share.levels.length];
    if (!item) return false;
    const last = item.forms.length - 1;
    for (const level of item.hasLastResort ? [last - 1, last] : [last]) {
      if (!spend(share, await costAt(item, level))) continue;
      share.levels.push(level);
      return true;
    }
    return false;
  };
  await inTurns(
    ({ items }, share) => takeItem(items, share),
    (open) => open.some(({ fillsUp }) => !fillsUp),
  );

  // Each item gains one step of detail before any gains a second.
  await inTurns(
    ({ items, fillsUp }, share) => {
      if (fillsUp) return takeItem(items, share);
      const waiting = share.levels.flatMap((level, at) => (level > 0 ? [at] : []));
      let next = 0;
      return async () => {
        const at = waiting[next++];
        if (at === undefined) return false;
        const [item, level] = [items[at] as Item, share.levels[at] as number];
        if (spend(share, (await costAt(item, level - 1)) - (await costAt(item, level)))) {
          share.levels[at] = level - 1;
          if (level > 1) waiting.push(at);
        }
        return true;
      };
    },
    (open) => open.length > 0,
  );
  return shares;
}

async function allInFull(
  claims: Claim[],
  budget: number,
  costAt: (item: Item, level: number) => Promise<number>,
): Promise<Share[] | undefined> {
  const shares: Share[] = [];
  let total = 0;
  for (const { items } of claims) {
    const before = total;
    for (const item of items) {
      total += await costAt(item, 0);
      if (total > budget) return undefined;
    }
    shares.push({ levels: items.map(() => 0), tokens: total - before });
  }
  return shares;
}
