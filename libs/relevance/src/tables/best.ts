/** The `count` items of highest value, highest first. Equals keep their order. */
export function best<T>(items: T[], count: number, valueOf: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, value: valueOf(item) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, Math.max(0, count))
    .map(({ item }) => item);
}
