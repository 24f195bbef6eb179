import { groupBy } from '@hintgate/text/group-by';
import type { Key } from '../node';
import type { Steps } from '../stepwise';
import { MOST_WITH_KEY, readKeyName, thingOf } from './key-name';
import { fitOf, isUnique, keyOf, type Place, repeats, sketchAt } from './key-values';

/** The share of a holder's keys that the owner must have, in its own namespace and in another. */
const LEAST_FOUND = { near: 0.5, far: 0.8 };

const keysAt = (place: Place): number => sketchAt(place)?.keys ?? 0;
const fullestOf = (places: Place[]): Place | undefined =>
  places.toSorted((a, b) => keysAt(b) - keysAt(a))[0];

const isConvention = (holders: Place[]): boolean =>
  holders.filter(({ node, column }) => node.table.primary_key.join() === column).length >
  MOST_WITH_KEY;

/** The table that holds each key once, and most of those that any holds. */
function ownerByValues(holders: Place[]): Place | undefined {
  const owner = fullestOf(holders.filter((holder) => !repeats(holder)));
  if (!owner || keysAt(owner) < Math.max(3, keysAt(fullestOf(holders)!) / 2)) return undefined;
  // A small table with an identity of its own may only happen to hold each key once.
  const { node, column } = owner;
  return node.table.primary_key.length === 0 || isUnique(node, [column]) ? owner : undefined;
}

/** With no values to go by: a table that has no primary key, and starts with the column. */
function ownerByPlace(holders: Place[]): Place | undefined {
  const thing = thingOf(readKeyName(holders[0]!.column).words);
  const starting = holders.filter(
    ({ node: { table }, column }) =>
      table.columns[0]?.name === column && table.primary_key.length === 0,
  );
  return (
    starting.find(({ node }) => node.own.some((word) => thingOf([word]) === thing)) ?? starting[0]
  );
}

function mayPointTo(holder: Place, owner: Place, distance: 'near' | 'far'): boolean {
  const fit = fitOf(holder, owner);
  if (fit.kind === 'tested') return fit.found >= LEAST_FOUND[distance];
  return fit.kind === 'untested' && distance === 'near';
}

/** The keys of columns that several tables have under one name, and that no table is named after. */
export function* sharedKeys(places: Place[]): Steps<Key[]> {
  const keys: Key[] = [];
  for (const everywhere of groupBy(places, ({ column }) => readKeyName(column).plain).values()) {
    const far = isConvention(everywhere) ? undefined : ownerByValues(everywhere);
    for (const holders of groupBy(everywhere, ({ node }) => node.namespace.join()).values()) {
      if (isConvention(holders)) continue;
      const near = holders.some(keysAt) ? ownerByValues(holders) : ownerByPlace(holders);
      const owner = near ?? far;
      for (const holder of holders) {
        yield;
        if (owner && owner.node !== holder.node && mayPointTo(holder, owner, near ? 'near' : 'far'))
          keys.push(keyOf(holder, owner));
      }
    }
  }
  return keys;
}
