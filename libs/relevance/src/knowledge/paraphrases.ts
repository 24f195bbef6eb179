import { best } from '../tables/best';
import { ramp } from '../tables/meaning/meaning';
import type { Similar } from './examples';

export const PARAPHRASE = {
  /** The likeness from which two questions may ask the same, and from which they do. */
  bounds: [0.4, 1] as [number, number],
  /** The share of two questions' similarity that their meaning gives. Their words give the rest. */
  share: 0.7,
};
const MOST_COMPARED = 24;

/**
 * Weighs meaning with words, so that it also rules out an example that only shares some words.
 * `likeness` has that of each of `items`.
 */
export function withParaphrases<Item>(
  byWords: Similar<Item>[],
  items: readonly Item[],
  likeness: Float32Array,
): Similar<Item>[] {
  const words = new Map(byWords.map(({ item, similarity }) => [item, similarity]));
  const all = items.flatMap((item, at) => {
    const [own = 0, meaning] = [words.get(item), ramp(likeness[at]!, PARAPHRASE.bounds)];
    const similarity = (1 - PARAPHRASE.share) * own + PARAPHRASE.share * meaning;
    return similarity > 0 ? { item, similarity } : [];
  });
  return best(all, MOST_COMPARED, ({ similarity }) => similarity);
}
