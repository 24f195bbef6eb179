/** The words of a `chain.search`, each as a pattern that finds it in any case. */
export function searchedWords(text: string): RegExp[] {
  const words = text.normalize().match(/\S+/g) ?? [];
  return words.map((word) => new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu'));
}
