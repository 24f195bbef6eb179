import type { Vector } from '@hintgate/protocol';
import { oncePer } from '@hintgate/text/once-per';
import { stemOf } from '../../terms';
import { centred, centreOf, cosines, nearestBySigns, signsOf, vectorOf } from '../../vectors';
import { best } from '../best';
import { mapInSteps, type Steps } from '../catalogue/stepwise';
import type { CatalogueTexts } from './catalogue-texts';

/** So many of a list are compared in full with a word, after all have been by their signs. */
const SHORTLIST = 60;
const KEPT = 20;

/** A text, by its place in its list, and its cosine with a word. */
export interface Near {
  at: number;
  cosine: number;
}

/** Short texts. Any two are much alike to a model, so they are compared without what all share. */
export class ShortTexts {
  private constructor(
    private readonly centre: Float32Array,
    private readonly vectors: Vector[],
    private readonly signs: Int32Array,
  ) {}

  static *of(vectors: Vector[], centre: Float32Array): Steps<ShortTexts> {
    const own = yield* mapInSteps(vectors, (vector) => centred(vector, centre));
    return new ShortTexts(centre, own, signsOf(vectors, centre));
  }

  /** The nearest first. They are kept, since most words of a question have been in an earlier one. */
  readonly near: (vector: Vector) => Near[] = oncePer((vector) => this.#search(vector));

  #search(vector: Vector): Near[] {
    const places = nearestBySigns(signsOf([vector], this.centre), this.signs, SHORTLIST);
    const scores = cosines(
      centred(vector, this.centre),
      places.map((at) => this.vectors[at]!),
    );
    const all = places.map((at, place) => ({ at, cosine: scores[place]! }));
    return best(all, KEPT, ({ cosine }) => cosine);
  }
}

/** A catalogue's vectors, in the order of its texts. */
export interface CatalogueVectors {
  outlines: Vector[];
  /** How much nearer each outline is to the mean of all than the others are. Such are like any question. */
  typical: Float32Array;
  short: Record<'names' | 'words', ShortTexts>;
  stems: string[];
  /** A word of a question that the catalogue has needs no model. */
  vectorOfStem: Map<string, Vector>;
}

export const inOrder = ({ outlines, names, words }: CatalogueTexts): string[] => [
  ...outlines,
  ...names,
  ...words,
];

/** `vectors` are those of the texts `inOrder`. */
export function* arrange(texts: CatalogueTexts, vectors: Vector[]): Steps<CatalogueVectors> {
  const tables = texts.names.length;
  const [names, words] = [vectors.slice(tables, 2 * tables), vectors.slice(2 * tables)];
  const centre = centreOf([...names, ...words]);
  const stems = texts.words.map(stemOf);
  const outlines = vectors.slice(0, tables);
  const toMean = cosines(vectorOf(centreOf(outlines)), outlines);
  const usual = toMean.reduce((sum, one) => sum + one, 0) / tables;
  return {
    outlines,
    typical: toMean.map((cosine) => cosine - usual),
    short: {
      names: yield* ShortTexts.of(names, centre),
      words: yield* ShortTexts.of(words, centre),
    },
    stems,
    vectorOfStem: new Map(stems.map((stem, at) => [stem, words[at]!])),
  };
}
