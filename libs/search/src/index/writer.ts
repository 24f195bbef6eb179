import type { FeedDocument } from '@hintgate/protocol';
import { facetsOf } from '../ranking/facets';
import { partsOf } from '../ranking/passages';
import { openIndex, removeIfDamaged, type IndexFile, type IndexState } from './index-file';
import { LENGTH_CLASSES, rowidOf, tokensOf, type Heading } from './tokens';

/** What is replaced as one: a stored document, a file, a row. */
export interface Entry {
  key: string;
  stamp?: string;
  position?: number;
  /** Why some or all of its content is missing. */
  unread?: string;
  /** Its documents as a JSON array, which crosses threads cheaply. Null removes it. */
  documents: string | null;
}

export interface Batch {
  /** The state of the index that the batch was made for. */
  after: Pick<IndexState, 'generation' | 'mark'>;
  mark: string;
  entries: Entry[];
  /** The type of the documents that name none. */
  type: string;
  /** Empties the index first. */
  clear?: boolean;
  /** Leaves no trace of what it removes in the file, which takes longer. */
  erase?: boolean;
}

/** The postings of one batch. FTS5 wants rowids in rising order, or it flushes at each. */
type Postings = [rowid: number, tokens: string][];

function remove(file: IndexFile, state: IndexState, key: string, postings: Postings): void {
  const entry = file
    .statement<{ position: number; first: number; last: number }>(
      'DELETE FROM entries WHERE key = ? RETURNING position, first, last',
    )
    .get(key);
  if (!entry) return;
  state.checksum = String(BigInt(state.checksum) - BigInt(entry.position));
  const headings = file
    .statement<{ id: number; heading: string }>(
      'DELETE FROM documents WHERE id BETWEEN ? AND ? RETURNING id, heading',
    )
    .all(entry.first, entry.last);
  const byId = new Map(headings.map(({ id, heading }) => [id, JSON.parse(heading) as Heading]));
  const parts = file
    .statement<{ id: number; document: number; text: string }>(
      'DELETE FROM parts WHERE id >= ? AND id < ? RETURNING id, document, text',
    )
    .all(entry.first * LENGTH_CLASSES, (entry.last + 1) * LENGTH_CLASSES);
  for (const { id, document, text } of parts) {
    const heading = byId.get(document) as Heading;
    const { tokens, length } = tokensOf(heading, facetsOf(heading).join(' '), text);
    postings.push([id, tokens]);
    state.parts--;
    state.length -= length;
  }
}

function add(file: IndexFile, state: IndexState, entry: Entry, type: string): void {
  if (entry.documents === null) return;
  const first = state.serial + 1;
  for (const { text, ...fields } of JSON.parse(entry.documents) as FeedDocument[]) {
    const heading: Heading = { ...fields, type: fields.type ?? type, chars: text.length };
    const facets = facetsOf(heading).join(' ');
    const document = state.serial + 1;
    file.statement('INSERT INTO documents VALUES (?, ?)').run(document, JSON.stringify(heading));
    for (const part of partsOf(text.toWellFormed())) {
      const { tokens, length } = tokensOf(heading, facets, part.text);
      const id = BigInt(rowidOf(++state.serial, length));
      file
        .statement('INSERT INTO parts VALUES (?, ?, ?, ?)')
        .run(id, document, part.start, part.text);
      file.statement('INSERT INTO postings (rowid, tokens) VALUES (?, ?)').run(id, tokens);
      state.parts++;
      state.length += length;
    }
  }
  const { key, stamp = '', position = 0, unread = null } = entry;
  file
    .statement('INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)')
    .run(key, stamp, position, first, state.serial, unread);
  state.checksum = String(BigInt(state.checksum) + BigInt(position));
}

function applyTo(file: IndexFile, { after, mark, entries, type, clear, erase }: Batch): boolean {
  if (file.state.generation !== after.generation || file.state.mark !== after.mark) return false;
  if (clear) file.clear();
  const state = { ...file.state, mark };
  const removed: Postings = [];
  for (const { key } of entries) remove(file, state, key, removed);
  if (erase && removed.length > 0) {
    file.db.exec("INSERT INTO postings (postings, rank) VALUES ('secure-delete', 1)");
  }
  for (const [id, tokens] of removed.sort(([a], [b]) => a - b)) {
    file
      .statement("INSERT INTO postings (postings, rowid, tokens) VALUES ('delete', ?, ?)")
      .run(BigInt(id), tokens);
  }
  for (const entry of entries) add(file, state, entry, type);
  file.state = state;
  return true;
}

function using<T>(path: string, job: (file: IndexFile) => T): T {
  try {
    return job(openIndex(path));
  } catch (error) {
    if (!removeIfDamaged(path, error)) throw error;
    return job(openIndex(path));
  }
}

export const readState = (path: string): IndexState => using(path, (file) => file.state);

/** Nothing is applied if another process has written since `batch.after`. */
export function apply(path: string, batch: Batch): { applied: boolean; state: IndexState } {
  return using(path, (file) => {
    const result = file.write(() => ({ applied: applyTo(file, batch), state: file.state }));
    const deletes = batch.clear || batch.entries.some(({ documents }) => documents === null);
    if (batch.erase && deletes) file.db.pragma('wal_checkpoint(TRUNCATE)');
    return result;
  });
}

/** How the index differs from a listing of keys and stamps, given as JSON. */
export function compare(path: string, listing: string): { changed: number[]; gone: string[] } {
  const held = new Map(
    using(path, (file) =>
      file.statement<[string, string]>('SELECT key, stamp FROM entries').raw().all(),
    ),
  );
  const changed = (JSON.parse(listing) as [string, string][]).flatMap(([key, stamp], at) => {
    const same = held.get(key) === stamp;
    held.delete(key);
    return same ? [] : at;
  });
  return { changed, gone: [...held.keys()] };
}

/** An entry that was not read, or with `isPartly` not all of it. */
export interface Unread {
  key: string;
  why: string;
  isPartly: boolean;
}

export function unreadEntries(path: string): Unread[] {
  const sql =
    'SELECT key, unread, last >= first FROM entries WHERE unread IS NOT NULL ORDER BY key';
  return using(path, (file) => file.statement<[string, string, number]>(sql).raw().all()).map(
    ([key, why, hasDocuments]) => ({ key, why, isPartly: hasDocuments === 1 }),
  );
}
