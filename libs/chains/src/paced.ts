import type { Pace } from '@hintgate/text/pace';

/** As `Array.from(items, convert)`, but other requests run meanwhile. */
export async function mapPaced<Item, Result>(
  items: Iterable<Item>,
  pace: Pace,
  convert: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(convert(item));
    if (pace.due) await pace.pause();
  }
  return results;
}
