import { vectorIn, type VectorFile } from '@hintgate/embeddings/vector-file';
import type { Vector } from '@hintgate/protocol';
import { centreOf, nearestBySigns, signsOf } from '@hintgate/relevance/vectors';
import { LRUCache } from 'lru-cache';
import type { QuestionMeaning } from '../ranking/query';
import type { LinkNote } from './links';

const ROWS_AT_ONCE = 4096;
const BYTES_KEPT = 128 * 2 ** 20;
/** So many vectors are read from the file for each question, and compared in full. */
const SHORTLIST = 400;

/** The signs of one model's vectors in one file, as this thread last read them. */
interface Matrix {
  centre: Float32Array;
  ids: number[];
  signs: Int32Array;
  lastId: number;
  removals: number;
}

const matrices = new LRUCache<string, Matrix>({ maxSize: BYTES_KEPT });

type Row = [id: number, vector: Buffer];

function rowsAfter(file: VectorFile, model: string, id: number): Row[] {
  const sql = 'SELECT id, vector FROM vectors WHERE id > ? AND +model = ? ORDER BY id LIMIT ?';
  return file.prepare<unknown[], Row>(sql).raw().all(id, model, ROWS_AT_ONCE);
}

const vectorsIn = (rows: Row[]): Vector[] => rows.map(([, bytes]) => vectorIn(bytes));

function dropRemoved(file: VectorFile, matrix: Matrix): void {
  const ids = file.prepare<[], string>('SELECT json_group_array(id) FROM vectors').pluck().get()!;
  const live = new Set(JSON.parse(ids) as number[]);
  const words = Math.ceil(matrix.centre.length / 32);
  let kept = 0;
  matrix.ids = matrix.ids.filter(
    (id, at) =>
      live.has(id) && matrix.signs.copyWithin(words * kept++, words * at, words * (at + 1)),
  );
  matrix.signs = matrix.signs.subarray(0, words * kept);
}

function addNew(file: VectorFile, model: string, matrix: Matrix): void {
  const parts = [matrix.signs];
  for (let rows; (rows = rowsAfter(file, model, matrix.lastId)).length > 0;) {
    parts.push(signsOf(vectorsIn(rows), matrix.centre));
    for (const [id] of rows) matrix.ids.push((matrix.lastId = id));
  }
  if (parts.length === 1) return;
  matrix.signs = new Int32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (matrix.signs.set(part, at), at + part.length), 0);
}

/** The vectors that are worth comparing with the question: all of a few, or else the nearest by signs. */
export function shortlistFor(
  file: VectorFile,
  { fileId, removals }: LinkNote,
  { model, asked }: QuestionMeaning,
): { ids: number[]; vectors: Vector[] } {
  const listOf = (rows: Row[]): { ids: number[]; vectors: Vector[] } => ({
    ids: rows.map(([id]) => id),
    vectors: vectorsIn(rows),
  });
  const key = `${fileId} ${model}`;
  let matrix = matrices.get(key);
  if (!matrix) {
    const first = listOf(rowsAfter(file, model, 0));
    if (first.ids.length <= SHORTLIST) return first;
    const centre = centreOf(first.vectors);
    matrix = { centre, ids: [], signs: new Int32Array(0), lastId: 0, removals };
  }
  if (matrix.removals !== removals) dropRemoved(file, matrix);
  matrix.removals = removals;
  addNew(file, model, matrix);
  const { centre, ids, signs } = matrix;
  // The cache reads a size only from a value that it has not seen.
  matrices.delete(key);
  matrices.set(key, matrix, { size: Math.min(BYTES_KEPT, 1 + signs.byteLength + 8 * ids.length) });

  const places = nearestBySigns(signsOf([asked.vector], centre), signs, SHORTLIST);
  const sql = 'SELECT id, vector FROM vectors WHERE id IN (SELECT value FROM json_each(?))';
  const wanted = JSON.stringify(places.map((place) => ids[place]));
  return listOf(file.prepare<[string], Row>(sql).raw().all(wanted));
}
