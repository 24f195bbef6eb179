import { LRUCache } from 'lru-cache';

const MOST = 3;

/** Passes on each message a few times. A folder may give one for thousands of files, which would bury all else in the log. */
export function firstFew(
  warn: (file: string, message: string) => void,
): (file: string, message: string) => void {
  const filesOf = new LRUCache<string, Set<string>>({ max: 1000, memoMethod: () => new Set() });
  return (file, message) => {
    const files = filesOf.memo(message);
    if (files.size === MOST || files.has(file)) return;
    files.add(file);
    warn(file, files.size < MOST ? message : `${message}. No more of these are logged`);
  };
}
