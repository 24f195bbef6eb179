/** The words of a `chain.search`, each as a pattern that finds it in any case. */
export function searchedWords(query: string): RegExp[] {
  const words = query.normalize().match(/\S+/g) ?? [];
  return words.map((word) => new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu'));
}
