/** The `count` items of highest value, highest first. Equals go by `tieOf`, then keep their order. */
export function best<T>(
  items: T[],
  count: number,
  valueOf: (item: T) => number,
  tieOf: (item: T) => number = () => 0,
): T[] {
  if (count > 100 && items.length > 100)
    return items.toSorted((a, b) => valueOf(b) - valueOf(a) || tieOf(b) - tieOf(a)).slice(0, count);
  const kept: T[] = [];
  const values: number[] = [];
  for (const item of items) {
    const value = valueOf(item);
    let at = kept.length;
    for (; at > 0; at--) {
      const before = values[at - 1]!;
      if (!(before < value || (before === value && tieOf(kept[at - 1]!) < tieOf(item)))) break;
      if (at === count) continue;
      kept[at] = kept[at - 1]!;
      values[at] = before;
    }
    if (at === count) continue;
    kept[at] = item;
    values[at] = value;
  }
  return kept;
}
