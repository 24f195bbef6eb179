import type { Table } from '@hintgate/protocol';
import { groupBy } from '@hintgate/text/group-by';
import { splitWords, stemOf } from '../../terms';
import { memo } from '../../words/memo';
import { mapInSteps, type Steps } from './stepwise';

/** A table's name, cut into the schema or prefix that it shares with others and the rest. */
export interface SplitName {
  namespace: string[];
  own: string[];
}

const knownWords = memo(20_000, splitWords);
/** Longer text is a comment or a value, which seldom comes up again. */
const LONGEST_NAME = 64;

export const wordsIn = (name: string): string[] =>
  name.length <= LONGEST_NAME ? [...knownWords(name)] : splitWords(name);

const byFirstWord = (names: SplitName[]): SplitName[][] => [
  ...groupBy(names, ({ own }) => stemOf(own[0] ?? '')).values(),
];

/** Whether all the names start with the whole of one, as with `ad_clicks` and `ad_clicks_daily`. */
function isFamily(names: SplitName[]): boolean {
  const shortest = names.reduce((a, b) => (b.own.length < a.own.length ? b : a)).own;
  return names.every(({ own }) => shortest.every((word, at) => word === own[at]));
}

/**
 * Moves a first word that names share into their namespace, as with `wp_posts` and `wp_users`.
 * A word that is a table itself, as in `orders` and `order_items`, is a thing and not a prefix.
 */
function* movePrefixes(names: SplitName[]): Steps<void> {
  for (const sharing of byFirstWord(names)) {
    yield;
    if (sharing.length < 2 || sharing.some(({ own }) => own.length < 2) || isFamily(sharing))
      continue;
    for (const { namespace, own } of sharing) namespace.push(...own.splice(0, 1));
    const branches = byFirstWord(sharing);
    const alone = branches.filter(
      (branch) => branch.some(({ own }) => own.length < 2) || branch.length < 2,
    );
    if (alone.length < sharing.length / 4 && alone.length < branches.length / 2)
      yield* movePrefixes(sharing);
  }
}

export function* splitNames(names: string[]): Steps<SplitName[]> {
  const split = yield* mapInSteps(names, (name) => {
    const dot = name.indexOf('.');
    return { namespace: wordsIn(name.slice(0, dot + 1)), own: wordsIn(name.slice(dot + 1)) };
  });
  for (const schema of groupBy(split, ({ namespace }) => namespace.join(' ')).values())
    yield* movePrefixes(schema);
  return split;
}

const TITLE_WORDS = 5;
const TITLE_CHARS = 40;

/** The start of a table's comment, if it reads as a name: `Sales orders` or `订单表`, without the word for table. */
export function titleOf({ comment = '' }: Pick<Table, 'comment'>): string | undefined {
  const [start = ''] = comment.slice(0, TITLE_CHARS + 1).split(/[.,;:(。，；：（\n]/);
  const isShort = start.length <= TITLE_CHARS && wordsIn(start).length <= TITLE_WORDS;
  return (isShort && start.replace(/(?:信息)?表$|\btable$/i, '').trim()) || undefined;
}
