import {
  steadyNow,
  type Feed,
  type FeedDocument,
  type Json,
  type JsonObject,
  type Work,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';

/** The statement runs again no sooner than this many times as long as it last took. */
const PAUSE_FACTOR = 10;
/** With no version to go by, it runs at most this often, unless `max_age` says otherwise. */
const UNVERSIONED_MS = 5000;

export interface RowReader {
  version(work: Work): Promise<string | null>;
  /** `id` is the row's own id, as stored; `row` is masked. */
  rows(work: Work): Promise<{ rows: { id: Json | undefined; row: JsonObject }[]; cut: boolean }>;
}

interface Snapshot {
  dataVersion: string | null;
  version: string;
  /** By a digest of the row, so that any worker that has an entry has the same document. */
  documents: Map<string, FeedDocument>;
  note: string | undefined;
  pausedUntil: number;
}

const plain = (value: Json | undefined): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

/** The columns id, title, text and type are the document's own. The others are its metadata. */
function documentOf(
  { id, title, text, type, ...metadata }: JsonObject,
  source: string,
): FeedDocument {
  const described = (): string =>
    Object.entries(metadata)
      .flatMap(([column, value]) => (value === null ? [] : `${column}: ${plain(value)}`))
      .join(', ');
  const body = text === undefined ? described() : plain(text ?? '');
  return {
    id: id === undefined || id === null ? digest([title, body]) : plain(id),
    title: title === undefined || title === null ? undefined : plain(title),
    text: body,
    type: typeof type === 'string' ? type : source,
    metadata,
  };
}

/** A statement's rows as documents for the search index. */
export function rowFeed(reader: RowReader, source: string, maxAgeMs: number): Feed {
  let snapshot: Snapshot | undefined;

  async function current(work: Work, mayPause: boolean): Promise<Snapshot> {
    if (snapshot && mayPause && steadyNow() < snapshot.pausedUntil) return snapshot;
    const dataVersion = await reader.version(work);
    if (snapshot && dataVersion !== null && dataVersion === snapshot.dataVersion) return snapshot;
    const started = steadyNow();
    const documents: Snapshot['documents'] = new Map();
    const taken = new Set<string>();
    const { rows, cut } = await reader.rows(work);
    const storedIds = new Map<string, (Json | undefined)[]>();
    for (const { id, row } of rows) {
      // Rows that masking made alike are told apart by number, since their ids may be secrets.
      const masked = digest(row);
      const alike = storedIds.get(masked) ?? [];
      if (alike.at(-1) === id && alike.length > 0) continue;
      storedIds.set(masked, alike);
      const entry = digest([masked, alike.push(id)]);
      const document = documentOf(row, source);
      // Masking or a join can give two rows the same id, and neither may be lost.
      if (taken.has(document.id)) document.id += `#${entry.slice(0, 8)}`;
      taken.add(document.id);
      documents.set(entry, document);
    }
    const note = cut
      ? `[Only the first ${rows.length} rows of "${source}" were searched.]`
      : undefined;
    const version = digest([note, [...documents.keys()].sort()]);
    const pauseMs = Math.max(
      (steadyNow() - started) * PAUSE_FACTOR,
      dataVersion === null ? maxAgeMs || UNVERSIONED_MS : 0,
    );
    return (snapshot = {
      dataVersion,
      version,
      documents,
      note,
      pausedUntil: steadyNow() + pauseMs,
    });
  }

  return {
    async list(known, work) {
      // A version that this worker never gave may be newer than what it holds.
      const { version, documents, note } = await current(work, known === snapshot?.version);
      return version === known
        ? null
        : { version, note, entries: [...documents.keys()].map((id) => [id, id]) };
    },
    async read(ids, work) {
      const held = snapshot && ids.every((id) => snapshot?.documents.has(id));
      const { documents } = held && snapshot ? snapshot : await current(work, false);
      return ids.map((id) => [documents.get(id) ?? []].flat());
    },
  };
}
