/** How much one statement or one transaction handles, so that it takes only a few milliseconds. */
export const PAGE_BYTES = 2 * 2 ** 20;

/** Splits a list into pages. A page ends at `count` items, or when their sizes reach `size`. */
export function* pagesOf<Item>(
  items: Iterable<Item>,
  count: number,
  sizeOf: (item: Item) => number = () => 0,
  size = PAGE_BYTES,
): Generator<Item[]> {
  let page: Item[] = [];
  let total = 0;
  for (const item of items) {
    page.push(item);
    total += sizeOf(item);
    if (page.length < count && total < size) continue;
    yield page;
    [page, total] = [[], 0];
  }
  if (page.length > 0) yield page;
}
