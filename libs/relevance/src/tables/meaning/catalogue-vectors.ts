import type { Vector } from '@hintgate/protocol';
import { stemOf } from '../../terms';
import { centred, centreOf, cosines, nearestBySigns, signsOf } from '../../vectors';
import { mapInSteps, type Steps } from '../catalogue/stepwise';
import type { CatalogueTexts } from './catalogue-texts';

/** So many of a list are compared in full with a word, after all have been by their signs. */
const SHORTLIST = 60;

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

  /** Those that may be nearest, by their places, in no order. */
  near(vector: Vector): { at: number; cosine: number }[] {
    const places = nearestBySigns(signsOf([vector], this.centre), this.signs, SHORTLIST);
    const scores = cosines(
      centred(vector, this.centre),
      places.map((at) => this.vectors[at]!),
    );
    return places.map((at, place) => ({ at, cosine: scores[place]! }));
  }
}

/** A catalogue's vectors, in the order of its texts. */
export interface CatalogueVectors {
  outlines: Vector[];
  names: Vector[];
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
  return {
    outlines: vectors.slice(0, tables),
    names,
    short: {
      names: yield* ShortTexts.of(names, centre),
      words: yield* ShortTexts.of(words, centre),
    },
    stems,
    vectorOfStem: new Map(stems.map((stem, at) => [stem, words[at]!])),
  };
}
