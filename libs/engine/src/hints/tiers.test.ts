import fc from 'fast-check';
import { assignTiers, type Claimant } from './tiers';

const table = (chance: number, isFirst = false): Claimant => ({
  chance,
  outlineTokens: 40,
  describedTokens: 140,
  isFirst,
});

test('a sure ranking gets a short reply, and a doubtful one a broad reply', () => {
  const tiersOf = (rest: number) =>
    assignTiers([table(0.9, true), table(rest), table(rest)], 4000, false).tiers;
  expect(tiersOf(0.0001)).toEqual(['described', 'left', 'left']);
  expect(tiersOf(0.05)).toEqual(['described', 'outlined', 'outlined']);
  expect(tiersOf(0.5)).toEqual(['described', 'described', 'described']);
});

test('the codes of a table come before the types of a likelier one', () => {
  const coded = { ...table(0.1), codedTokens: 60 };
  expect(assignTiers([table(0.3), coded], 150, false).tiers).toEqual(['outlined', 'coded']);
});

test('in a tight budget, the names of likely tables come before the detail of one', () => {
  const { tiers } = assignTiers([table(0.5), table(0.3), table(0.2)], 150, false);
  expect(tiers).toEqual(['outlined', 'outlined', 'outlined']);
});

test('what is bought fits the budget, and of two equal tables the likelier gets no less', () => {
  const rank = { left: 0, outlined: 1, coded: 1, described: 2 };
  const chances = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 40 });
  fc.assert(
    fc.property(chances, fc.nat(3000), fc.boolean(), (given, budget, spendAll) => {
      const tables = given.toSorted((a, b) => b - a).map((chance) => table(chance));
      const { tiers, left } = assignTiers(tables, budget, spendAll);
      const spent = tiers.reduce((sum, tier) => sum + [0, 40, 140][rank[tier]]!, 0);
      expect([spent + left, left >= 0]).toEqual([budget, true]);
      expect(tiers).toEqual(tiers.toSorted((a, b) => rank[b] - rank[a]));
    }),
    { seed: 15 },
  );
});
