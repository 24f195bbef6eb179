const NO_ITEMS: never[] = [];
const NO_COUNTS = new Map<string, number>();

/** Items under each key, oldest first. */
export class Postings<T> {
  private readonly lists = new Map<string, T[]>();

  get(key: string): readonly T[] {
    return this.lists.get(key) ?? NO_ITEMS;
  }

  keys(): Iterable<string> {
    return this.lists.keys();
  }

  add(keys: string[], item: T): void {
    for (const key of keys) {
      const list = this.lists.get(key);
      if (list) list.push(item);
      else this.lists.set(key, [item]);
    }
  }

  remove(keys: string[], item: T): void {
    for (const key of keys) {
      const list = this.lists.get(key) ?? [];
      list.splice(list[0] === item ? 0 : list.lastIndexOf(item), 1);
      if (list.length === 0) this.lists.delete(key);
    }
  }
}

/** How often each pair of names occurs. */
export class Tally {
  private readonly rows = new Map<string, Map<string, number>>();

  get(first: string): ReadonlyMap<string, number> {
    return this.rows.get(first) ?? NO_COUNTS;
  }

  add(first: string, second: string, change: number): void {
    const row = this.rows.get(first) ?? new Map<string, number>();
    const count = (row.get(second) ?? 0) + change;
    if (count > 0) row.set(second, count);
    else row.delete(second);
    if (row.size > 0) this.rows.set(first, row);
    else this.rows.delete(first);
  }
}
