// PostgreSQL's `options` are command-line switches, split at spaces that no backslash precedes.

const SEARCH_PATH = /(?<=^|\s)(?:-c\s*|--)search[_-]path=((?:[^\s\\]|\\.)*)/gi;

/** Takes the search path out of `options`, since a pooler refuses those or drops them. */
export function splitOptions(given: string): { searchPath?: string; others?: string } {
  // Many tools write the space in such a URL as +.
  const options = given.replace(/(?<=(?:^|[\s+])-c)\+|\+(?=-[c-])/g, ' ');
  const searchPath = [...options.matchAll(SEARCH_PATH)].at(-1)?.[1]?.replace(/\\(.)/g, '$1');
  return { searchPath, others: options.replace(SEARCH_PATH, '').trim() || undefined };
}

export function asOptions(settings: Record<string, string>): string[] {
  return Object.entries(settings).map(
    ([name, value]) => `-c ${name}=${value.replace(/[\s\\]/g, '\\$&')}`,
  );
}
