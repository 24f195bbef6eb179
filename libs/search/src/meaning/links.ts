// The jobs that keep a file of vectors in step with a search index. They run on the writing thread.
import { randomUUID } from 'node:crypto';
import {
  readNote,
  withVectorFile,
  writeNote,
  type VectorFile,
} from '@hintgate/embeddings/vector-file';
import { MASKING_CONTEXT, type Stretch, type Vector } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { openIndex, type IndexFile } from '../index/index-file';
import type { Heading } from '../index/tokens';
import { passagesOf, textOf } from './passages';

export const LOCK_WAIT_MS = 10_000;
const PARTS_AT_ONCE = 500;

/** An index, and the file of its vectors. That outlives the index, which each new build makes anew. */
export interface IndexFiles {
  path: string;
  vectors: string;
}

export interface LinkNote {
  /** Changes when the file is made anew. */
  fileId: string;
  /** Of the index that `passages` refers to. */
  generation: string;
  lastPart: number;
  parts: number;
  /** Some passage is gone, so some vector may be of no passage. */
  hasLost: boolean;
  /** How often vectors have been removed. */
  removals: number;
}

const PART = `SELECT parts.id, document, text, heading FROM parts JOIN documents ON documents.id = document`;

interface PartRow {
  id: number;
  document: number;
  text: string;
  heading: string;
}

const titleOf = ({ heading }: PartRow): string | undefined =>
  (JSON.parse(heading) as Heading).title;

function noteFor(file: VectorFile, generation: string): LinkNote {
  const note = readNote<LinkNote>(file);
  if (note?.generation === generation) return note;
  file.exec('DELETE FROM passages');
  const { fileId = randomUUID(), removals = 0 } = note ?? {};
  return { fileId, generation, lastPart: 0, parts: 0, hasLost: true, removals };
}

function link(index: IndexFile, file: VectorFile): boolean {
  const note = noteFor(file, index.state.generation);
  const parts = index
    .statement<PartRow>(`${PART} WHERE parts.id > ? ORDER BY parts.id LIMIT ?`)
    .all(note.lastPart, PARTS_AT_ONCE);
  const insert = file.prepare('INSERT INTO passages VALUES (?, ?, ?, ?)');
  for (const part of parts) {
    for (const passage of passagesOf(part.text))
      insert.run(
        part.id,
        passage.from,
        passage.to,
        digest(textOf(titleOf(part), part.text, passage)),
      );
    note.lastPart = part.id;
    note.parts++;
  }
  const isDone = parts.length < PARTS_AT_ONCE;
  // New passages are linked first, so that a text that was only moved keeps its vector.
  if (isDone && (note.hasLost || note.parts !== index.state.parts)) {
    const live = index.statement('SELECT json_group_array(id) FROM parts').pluck().get();
    file
      .prepare('DELETE FROM passages WHERE part NOT IN (SELECT value FROM json_each(?))')
      .run(live);
    file.exec('DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM passages)');
    Object.assign(note, { parts: index.state.parts, hasLost: false, removals: note.removals + 1 });
  }
  writeNote(file, note);
  return isDone;
}

/** Notes some new passages. True once all are noted, and the vectors of lost ones are gone. */
export function linkPassages({ path, vectors }: IndexFiles): boolean {
  const index = openIndex(path);
  return withVectorFile(vectors, LOCK_WAIT_MS, (file) =>
    file.transaction(index.db.transaction(() => link(index, file))).immediate(),
  );
}

const LACKS_VECTOR =
  'NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.digest = passages.digest AND model = ?)';

export function countPassages(
  { vectors }: IndexFiles,
  model: string,
): { done: number; total: number } {
  const sql = `SELECT count(*) FILTER (WHERE NOT (${LACKS_VECTOR})) AS done, count(*) AS total FROM passages`;
  return withVectorFile(vectors, LOCK_WAIT_MS, (file) =>
    file.prepare<[string], { done: number; total: number }>(sql).get(model),
  )!;
}

export interface Unembedded {
  part: number;
  text: string;
  title: string | undefined;
  /** The passage with what is around it in its document, for masking, and its place in that. */
  around: Stretch & { text: string };
}

function surroundingsOf(
  index: IndexFile,
  part: PartRow,
  { from, to }: Stretch,
): Unembedded['around'] {
  const neighbour = (where: string): string => {
    const sql = `SELECT document, text FROM parts WHERE ${where} LIMIT 1`;
    const row = index.statement<Pick<PartRow, 'document' | 'text'>>(sql).get(part.id);
    return row?.document === part.document ? row.text : '';
  };
  const before = (neighbour('id < ? ORDER BY id DESC') + part.text.slice(0, from)).slice(
    -MASKING_CONTEXT.before,
  );
  const after = (part.text.slice(to) + neighbour('id > ? ORDER BY id')).slice(
    0,
    MASKING_CONTEXT.after,
  );
  const text = before + part.text.slice(from, to) + after;
  return { text, from: before.length, to: text.length - after.length };
}

/** The first passages that have no vector, from a part onwards. */
export function unembedded(
  { path, vectors }: IndexFiles,
  model: string,
  fromPart: number,
  most: number,
): Unembedded[] {
  const index = openIndex(path);
  const rows = withVectorFile(vectors, LOCK_WAIT_MS, (file) =>
    file
      .prepare<unknown[], { part: number; from: number; to: number; digest: string }>(
        `SELECT part, start AS "from", end AS "to", digest FROM passages
         WHERE part >= ? AND ${LACKS_VECTOR} ORDER BY part LIMIT ?`,
      )
      .all(fromPart, model, most),
  );
  return rows.flatMap((row) => {
    const part = index.statement<PartRow>(`${PART} WHERE parts.id = ?`).get(row.part);
    // The index may have changed since it was linked.
    if (!part) return [];
    const title = titleOf(part);
    const text = textOf(title, part.text, row);
    if (digest(text) !== row.digest) return [];
    return { part: row.part, text, title, around: surroundingsOf(index, part, row) };
  });
}

/** The vector of a text that was deleted while it was made is not kept. */
export function saveVectors(
  { vectors }: IndexFiles,
  model: string,
  made: [string, Vector][],
): void {
  withVectorFile(vectors, LOCK_WAIT_MS, (file) => {
    const insert = file.prepare(
      'INSERT OR IGNORE INTO vectors SELECT NULL, digest, ?, ? FROM passages WHERE digest = ? LIMIT 1',
    );
    file.transaction(() => {
      for (const [text, vector] of made) insert.run(model, vector, digest(text));
    })();
  });
}
