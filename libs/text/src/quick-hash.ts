export const EMPTY_HASH = 0x811c9dc5 | 0;

/** The hash of a text once `more` is added to its end. It is FNV-1a: quick, and no defence against chosen texts. */
export function hashWith(hash: number, more: string): number {
  let longer = hash;
  for (let at = 0; at < more.length; at++)
    longer = Math.imul(longer ^ more.charCodeAt(at), 0x01000193);
  return longer;
}

export const quickHash = (text: string): number => hashWith(EMPTY_HASH, text);
