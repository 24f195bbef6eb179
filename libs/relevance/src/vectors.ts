import type { AskedVector, Vector } from '@hintgate/protocol';

/** Only a vector's direction counts, so its largest number becomes 127. */
export function vectorOf(numbers: ArrayLike<number>): Vector {
  let largest = Number.MIN_VALUE;
  for (let at = 0; at < numbers.length; at++) largest = Math.max(largest, Math.abs(numbers[at]!));
  const vector = new Int8Array(numbers.length);
  for (let at = 0; at < numbers.length; at++)
    vector[at] = Math.round((numbers[at]! / largest) * 127);
  return vector;
}

function lengthOf(vector: Vector): number {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) squares += vector[at]! * vector[at]!;
  return Math.sqrt(squares) || 1;
}

/** The cosine of `query` with each of the vectors. */
export function cosines(query: Vector, vectors: readonly Vector[]): Float32Array {
  const [width, length] = [query.length, lengthOf(query)];
  const results = new Float32Array(vectors.length);
  for (let row = 0; row < vectors.length; row++) {
    const vector = vectors[row]!;
    let product = 0;
    let squares = 0;
    for (let at = 0; at < width; at++) {
      const own = vector[at]!;
      product += own * query[at]!;
      squares += own * own;
    }
    results[row] = product / (length * Math.sqrt(squares) || 1);
  }
  return results;
}

/** A question's vector, with its mean cosine to texts on nothing in particular. */
export function askedVector(vector: Vector, unrelated: readonly Vector[]): AskedVector {
  const sum = cosines(vector, unrelated).reduce((total, one) => total + one);
  return { vector, baseline: Math.min(0.99, sum / unrelated.length) };
}

/** From about 0 for unrelated texts to 1 for the same, whatever the model. */
export function likeness(
  { vector, baseline }: AskedVector,
  vectors: readonly Vector[],
): Float32Array {
  return cosines(vector, vectors).map((cosine) => (cosine - baseline) / (1 - baseline));
}

/** The mean of the vectors, each taken at a length of 1. */
export function centreOf(vectors: readonly Vector[]): Float32Array {
  const centre = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) {
    const share = 1 / (lengthOf(vector) * vectors.length);
    for (let at = 0; at < vector.length; at++) centre[at]! += vector[at]! * share;
  }
  return centre;
}

/** The vector without what all of a collection have in common. */
export function centred(vector: Vector, centre: Float32Array): Vector {
  const length = lengthOf(vector);
  const rest = new Float32Array(centre.length);
  for (let at = 0; at < rest.length; at++) rest[at] = vector[at]! / length - centre[at]!;
  return vectorOf(rest);
}

/** One bit for each number: whether it is above the centre's. Like vectors differ in few bits. */
export function signsOf(vectors: readonly Vector[], centre: Float32Array): Int32Array {
  const words = Math.ceil(centre.length / 32);
  const signs = new Int32Array(vectors.length * words);
  for (const [row, vector] of vectors.entries()) {
    const length = lengthOf(vector);
    for (let at = 0; at < centre.length; at++)
      signs[row * words + (at >> 5)]! |= Number(vector[at]! > length * centre[at]!) << (at & 31);
  }
  return signs;
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The places of the `count` rows of signs that differ least from the query's, in no order. */
export function nearestBySigns(query: Int32Array, signs: Int32Array, count: number): number[] {
  const words = query.length;
  const distances = new Uint16Array(signs.length / words);
  const rowsAt = new Int32Array(32 * words + 1);
  for (let row = 0, at = 0; row < distances.length; row++) {
    let distance = 0;
    for (let word = 0; word < words; word++) distance += bitsIn(signs[at++]! ^ query[word]!);
    rowsAt[(distances[row] = distance)]!++;
  }
  let [furthest, ties] = [0, count];
  while (furthest < 32 * words && rowsAt[furthest]! < ties) ties -= rowsAt[furthest++]!;
  const places: number[] = [];
  for (let row = 0; row < distances.length; row++)
    if (distances[row]! < furthest || (distances[row] === furthest && ties-- > 0)) places.push(row);
  return places;
}
