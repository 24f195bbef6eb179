import { copyFileSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CACHED_MODEL, untilIndexed } from '../../support/embeddings';
import { startProduct, type Product } from '../../support/product';

export const LONGEST_MS = 4 * 60 * 60 * 1000;
const MOST_QUESTIONS = Number(process.env.EMBEDDINGS_QUESTIONS ?? Infinity);

/** A folder that outlasts the run, so that the next run finds its vectors made. */
export function keptFolder(name: string) {
  const folder = resolve('.cache/embeddings', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Vectors are kept for a database's path, so it gets the same one in each run. */
export function keptCopy(name: string, original: string) {
  const path = join(keptFolder(name), 'db.sqlite');
  copyFileSync(original, path);
  return path;
}

export const spreadOver = <T>(all: T[], most: number) =>
  all.filter((_, at) => at % Math.ceil(all.length / most || 1) === 0);

/** All of the questions, or as many as EMBEDDINGS_QUESTIONS says, evenly spread. */
export const someOf = <T>(questions: T[]) => spreadOver(questions, MOST_QUESTIONS);

/** On a busy machine a question may miss the model. Its vector is there when it is asked again. */
export async function callWithMeaning(
  product: Pick<Product, 'call'>,
  method: string,
  params: object,
) {
  for (let tries = 0; tries < 50; tries++) {
    const result = await product.call(method, params);
    if (!JSON.stringify(result).includes('by words alone')) return result;
  }
  throw new Error('The model does not answer.');
}

interface Trial<Result> {
  sources?: object;
  load?: (product: Product) => Promise<unknown>;
  measure: (call: (method: string, params: object) => Promise<any>) => Promise<Result>;
}

/** Runs the built product with words alone, and then with the local model once it has caught up. */
export async function sideBySide<Result>(
  name: string,
  { sources = {}, load, measure }: Trial<Result>,
) {
  const run = async (embeddings?: object) => {
    const folder = embeddings && keptFolder(name);
    const product = await startProduct({ folder, config: { sources, embeddings } });
    await load?.(product);
    await untilIndexed(product, {}, LONGEST_MS);
    const result = await measure((method, params) => callWithMeaning(product, method, params));
    await product.stop();
    return result;
  };
  return { words: await run(), meaning: await run(CACHED_MODEL) };
}

/** One row of the report, from each question's score between 0 and 1. */
export function rowOf({ words, meaning }: Record<'words' | 'meaning', (number | boolean)[]>) {
  const percent = (scores: (number | boolean)[]) =>
    Number(
      ((100 * scores.reduce<number>((sum, one) => sum + Number(one), 0)) / scores.length).toFixed(
        1,
      ),
    );
  return { questions: words.length, words: percent(words), 'with embeddings': percent(meaning) };
}

export type Rows = Record<string, ReturnType<typeof rowOf>>;
