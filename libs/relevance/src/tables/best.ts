/** Up to this many, keeping the best in order as they come is quicker than a sort of all. */
const FEW = 64;

/** The `count` items of highest value, highest first. Equals keep their order. */
export function best<T>(items: readonly T[], count: number, valueOf: (item: T) => number): T[] {
  const most = Math.min(Math.floor(count), items.length);
  if (most <= 0) return [];
  const values = items.map((item) => valueOf(item));
  const places =
    most <= FEW
      ? placesOfHighest(values, most)
      : values
          .map((_value, at) => at)
          .sort((a, b) => values[b]! - values[a]!)
          .slice(0, most);
  return places.map((at) => items[at]!);
}

function placesOfHighest(values: number[], count: number): number[] {
  const places: number[] = [];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (places.length === count && value <= values[places[count - 1]!]!) continue;
    let slot = Math.min(places.length, count - 1);
    for (; slot > 0 && values[places[slot - 1]!]! < value; slot--) places[slot] = places[slot - 1]!;
    places[slot] = at;
  }
  return places;
}
