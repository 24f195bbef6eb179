import { groupBy } from '@hintgate/text/group-by';
import { oncePer } from '@hintgate/text/once-per';
import { type KeyName, kindColumnOf, readKeyName, thingOf } from './keys/key-name';
import {
  type Fit,
  fitOf,
  isNeverFilled,
  isUnique,
  keyOf,
  type Place,
  repeats,
  sketchAt,
} from './keys/key-values';
import { DOUBT, type Guess, namedWords, Parents } from './keys/parents';
import { sharedKeys } from './keys/shared-keys';
import type { Key, Node } from './node';
import type { Steps } from './stepwise';

/** Up to this doubt a name is enough. Past `withValues` nothing is, and between them values must agree. */
const MOST_DOUBT = { plain: 1, untested: 2.5, withValues: 3.75 };
/** The share of a column's keys that the parent must have. Without a constraint, orphans are common. */
const LEAST_FOUND = { plain: 0.3, doubtful: 0.8 };
/** How much doubt it takes away that a column's keys are all in the parent, and are all of its keys. */
const CREDIT = { found: 1, used: 0.5 };
const TIE = 0.005;

interface Candidate extends Guess {
  key: Key;
  fit: Fit;
}

/** The names that a table goes by, and the columns by which others may point to it. */
const asParent = oncePer((parent: Node) => {
  const { primary_key, columns } = parent.table;
  const things = [namedWords(parent), [...parent.namespace.slice(-1), ...namedWords(parent)]].map(
    thingOf,
  );
  const names = columns.map(({ name }) => name);
  const identifies = (column: string): boolean => {
    const { plain, words, mark } = readKeyName(column);
    return (
      plain === 'id' || plain === 'rowid' || (mark !== 'none' && things.includes(thingOf(words)))
    );
  };
  const identifying = primary_key.length === 1 ? primary_key : names.filter(identifies);
  return { things, identifying, byPlainName: groupBy(names, (name) => readKeyName(name).plain) };
});

/** The columns of a table that a column with this name may point to, likeliest first. */
function targetsIn(parent: Node, name: KeyName): string[] {
  const { things, identifying, byPlainName } = asParent(parent);
  const namesakes = (byPlainName.get(name.plain) ?? []).filter(
    (column) =>
      things.includes(thingOf(name.words)) ||
      isUnique(parent, [column]) ||
      namedWords(parent).at(-1)?.startsWith(name.words.join('')),
  );
  const codes = (byPlainName.get('code') ?? []).filter(
    (column) => name.mark === 'code' || sketchAt({ node: parent, column }),
  );
  return name.mark === 'code'
    ? [...namesakes, ...codes, ...identifying]
    : [...identifying, ...namesakes, ...codes];
}

/**
 * A key to a column that repeats needs more columns, as a team of one season does. They are the rest
 * of the parent's primary key or, without one, shared keys that can tell its rows apart.
 */
function widened(key: Key): Key | undefined {
  const { child, parent, references } = key;
  const [first] = references as [string];
  const { primary_key } = parent.table;
  const counterpart = (column: string): string | undefined =>
    child.table.columns.find(({ name }) =>
      readKeyName(name).mark === 'none'
        ? readKeyName(name).plain === readKeyName(column).plain
        : thingOf(readKeyName(name).words) === thingOf(readKeyName(column).words),
    )?.name;
  const keysIn = (column: string): number => sketchAt({ node: parent, column })?.keys ?? 0;
  let more = primary_key.filter((column) => column !== first);
  if (!primary_key.includes(first)) {
    const shared = parent.table.columns
      .map(({ name }) => name)
      .filter((name) => name !== first && readKeyName(name).mark === 'id' && counterpart(name));
    more = shared.sort((a, b) => keysIn(b) - keysIn(a)).slice(0, 1);
    if (keysIn(first) * keysIn(more[0] ?? '') < (parent.profile?.rowsRead ?? 0)) return undefined;
  }
  const columns = more.flatMap((column) => counterpart(column) ?? []);
  if (columns.length < more.length || columns.includes(key.columns[0]!)) return undefined;
  return { ...key, columns: [...key.columns, ...columns], references: [first, ...more] };
}

function isCredible(doubt: number, fit: Fit): boolean {
  if (fit.kind !== 'tested') return fit.kind === 'untested' && doubt <= MOST_DOUBT.untested;
  if (doubt <= MOST_DOUBT.plain) return fit.found >= LEAST_FOUND.plain;
  // Nearly every table has a row 1 and a row 2.
  const most = fit.keys > 2 ? MOST_DOUBT.withValues : MOST_DOUBT.untested;
  return doubt <= most && fit.found >= LEAST_FOUND.doubtful;
}

/** Counts and amounts are small numbers as ids are, so a name that is not plainly a key needs more. */
function suits({ mark }: KeyName, target: KeyName, doubt: number, fit: Fit): boolean {
  if (mark === 'none' && doubt === DOUBT.unmarked) return fit.kind === 'tested' && fit.used >= 0.5;
  if (mark === 'code' && target.words.length === 0 && target.mark === 'id')
    return doubt === DOUBT.named;
  return true;
}

/** The key that a guess comes to, if the parent has a column that types and values allow. */
function checked(child: Place, { parent, doubt }: Guess): Candidate | undefined {
  const name = readKeyName(child.column);
  const { primary_key } = parent.table;
  if (doubt >= DOUBT.ending && isNeverFilled(child)) return undefined;
  for (const column of new Set(targetsIn(parent, name))) {
    if (parent === child.node && column === child.column) return undefined;
    const target = { node: parent, column };
    const fit = fitOf(child, target);
    if (!isCredible(doubt, fit) || !suits(name, readKeyName(column), doubt, fit)) continue;
    const key = keyOf(child, target);
    const isPart = repeats(target) || (primary_key.length > 1 && primary_key.includes(column));
    if (!isPart) return { parent, doubt, key, fit };
    const isNamed =
      parent.namespace.join() === child.node.namespace.join() &&
      thingOf(name.words.slice(0, name.needed).slice(-namedWords(parent).length)) ===
        thingOf(namedWords(parent));
    const whole = isNamed && primary_key.length !== 1 && widened(key);
    if (whole) return { parent, doubt, key: whole, fit };
  }
  return undefined;
}

function doubtLeft({ parent, doubt, fit }: Candidate): number {
  const credit = fit.kind === 'tested' ? CREDIT.found * fit.found : 0;
  const cover = fit.kind === 'tested' && fit.keys > 2 ? CREDIT.used * fit.used : 0;
  return doubt + (parent.table.kind === 'view' ? DOUBT.view : 0) - credit - cover;
}

/** Whether the column identifies the rows of its own table, and is named for it. */
function isOwnKey(place: Place): boolean {
  const name = readKeyName(place.column);
  const isNamed = thingOf(namedWords(place.node)).endsWith(thingOf(name.words));
  return (
    name.mark !== 'none' &&
    isNamed &&
    !repeats(place) &&
    targetsIn(place.node, name)[0] === place.column
  );
}

/** The one best key of a column. */
function keyFor(child: Place, parents: Parents): Key | undefined {
  const { node, column } = child;
  const name = readKeyName(column);
  const guesses = parents.guesses(child, name);
  if (guesses.length === 0) return undefined;
  const isPlain = guesses.some(({ parent, doubt }) => doubt === DOUBT.named && parent !== node);
  const isPrimary = node.table.primary_key.join() === column;

  // Where the plain reading of a name fails, a far-fetched one is no better.
  let most = isPlain ? MOST_DOUBT.plain : isPrimary ? DOUBT.header : Infinity;
  // `product_type` beside `product_id` is a fact about the product, if there is a table of them.
  if (kindColumnOf(node.table, name)) most = DOUBT.kin;
  if (isPrimary && name.mark === 'attached') most = Math.min(most, DOUBT.sameKey);
  if (isOwnKey(child)) most = DOUBT.named;
  const [best, second] = [...groupBy(guesses, ({ parent }) => parent).values()]
    .flatMap(([guess]) => (guess!.doubt <= most && checked(child, guess!)) || [])
    .sort((a, b) => doubtLeft(a) - doubtLeft(b));
  const isTied = best && second && doubtLeft(second) - doubtLeft(best) < TIE;
  return isTied ? undefined : best?.key;
}

/**
 * Guesses the keys that are not declared from the names of columns, and keeps those that types and
 * stored values allow. A name that still fits several tables equally gives none.
 */
export function* inferredKeys(nodes: Node[], declared: Key[]): Steps<Key[]> {
  const parents = yield* Parents.of(nodes, declared);
  const keys: Key[] = [];
  const wide: Key[] = [];
  const ownerless: Place[] = [];
  for (const node of nodes) {
    const { columns, foreign_keys } = node.table;
    const taken = new Set(foreign_keys.flatMap((key) => key.columns));
    for (const { name: column } of columns) {
      if (taken.has(column)) continue;
      yield;
      const name = readKeyName(column);
      const key = keyFor({ node, column }, parents);
      // A key of several columns gives way if its first has a table of its own.
      if (key?.columns.length === 1) keys.push(key);
      else if (key) wide.push(key);
      const isShareable = name.words.length > 0 && /(?<!^row)id$|key$/.test(name.plain);
      if (key?.columns.length !== 1 && isShareable && !kindColumnOf(node.table, name))
        ownerless.push({ node, column });
    }
  }
  const shared = yield* sharedKeys(ownerless);
  const placeOf = ({ child, columns }: Key): string => `${child.id} ${columns[0]}`;
  const owned = new Set(shared.map(placeOf));
  return [...keys, ...shared, ...wide.filter((key) => !owned.has(placeOf(key)))];
}
