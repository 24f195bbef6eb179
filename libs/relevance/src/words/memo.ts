/** Remembers what `compute` gave for each word, and starts afresh once it holds `most`. */
export function memo<T>(most: number, compute: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    let found = known.get(word);
    if (found === undefined) {
      if (known.size >= most) known.clear();
      // V8 makes a longer word a slice, which would keep the whole of its text in memory.
      const copy = word.length <= 12 ? word : Buffer.from(word).toString();
      known.set(copy, (found = compute(copy)));
    }
    return found;
  };
}
