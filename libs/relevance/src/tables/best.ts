/** The `count` items of highest value, highest first. Equals keep their order. */
export function best<T>(items: T[], count: number, valueOf: (item: T) => number): T[] {
  if (count > 100 && items.length > 100)
    return items.toSorted((a, b) => valueOf(b) - valueOf(a)).slice(0, count);
  const kept: T[] = [];
  const values: number[] = [];
  for (const item of items) {
    const value = valueOf(item);
    if (kept.length === count && !(value > values[count - 1]!)) continue;
    let at = Math.min(kept.length, count - 1);
    for (; at > 0 && values[at - 1]! < value; at--) {
      kept[at] = kept[at - 1]!;
      values[at] = values[at - 1]!;
    }
    kept[at] = item;
    values[at] = value;
  }
  return kept;
}
