import {
  Deadline,
  documentsIn,
  HintgateError,
  steadyNow,
  type Feed,
  type FeedEntry,
  type Source,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { firstFew } from '@hintgate/text/first-few';
import { FileReader } from './file-reader';
import type { Tree } from './folder';
import { FolderTree } from './folder-tree';
import type { Reading } from './parse';
import { FILES_AT_ONCE, type Warn } from './read-file';

/** A read answers for no further files once it has this much text. */
const READ_CHARS = 1_000_000;
/** A call answers with what it has once it has used this share of its time. */
const SHARE_OF_DEADLINE = 0.2;
/** Long enough for every gateway to list the folder again. */
const REREAD_MS = 5000;

type Listing = NonNullable<Awaited<ReturnType<Feed['list']>>>;

export function filesSource(path: string, exclude: string[], warn: Warn): Source {
  const folder = new FolderTree(path, exclude, firstFew(warn));
  const reader = new FileReader();
  // A file that was read while it was being saved may end up with the very stamp that was listed.
  // It is listed under another for a while, so that it is read again.
  const rereadUntil = new Map<string, number>();
  let listing: Listing | undefined;

  // The first scan of a large folder, or one long file, can outlast any timeout. It goes on in the background.
  const stillListing = (): HintgateError =>
    new HintgateError('busy', 'still_listing', 'The folder is still being read.', {
      found: folder.files,
    });

  function readingOf({ root, stamps }: Tree, id: string): Promise<Reading> {
    const listed = stamps.get(id);
    return listed
      ? reader.read(root, id, listed)
      : Promise.resolve({ stamp: undefined, entry: [] });
  }

  function take({ stamps }: Tree, id: string, { stamp, entry }: Reading): FeedEntry {
    const listed = stamps.get(id);
    if (listed) reader.forget(id, listed);
    if (!stamp || stamp !== listed) {
      rereadUntil.set(id, steadyNow() + REREAD_MS);
      listing = undefined;
    }
    return entry;
  }

  const feed: Feed = {
    async list(known, work) {
      const wait = new Deadline(work.deadline.remainingMs * SHARE_OF_DEADLINE, stillListing);
      const tree = await wait.race(folder.refresh()).finally(() => wait.release());
      for (const [file, until] of rereadUntil) {
        if (until < steadyNow() && rereadUntil.delete(file)) listing = undefined;
      }
      if (tree.changed || !listing) {
        tree.changed = false;
        const entries = [...tree.stamps.keys()]
          .sort()
          .map((file): [string, string] => [
            file,
            `${tree.stamps.get(file)}${rereadUntil.get(file) ?? ''}`,
          ]);
        listing = { version: digest(entries), entries };
      }
      return listing.version === known ? null : listing;
    },

    async read(ids, work) {
      let tree = await folder.refresh();
      // Another worker may have listed them first.
      const unknown = ids.filter((id) => !tree.stamps.has(id));
      if (unknown.length > 0) {
        folder.expect(unknown);
        tree = await folder.refresh();
      }
      const read: FeedEntry[] = [];
      const wait = new Deadline(work.deadline.remainingMs * SHARE_OF_DEADLINE, stillListing);
      let chars = 0;
      try {
        for (const [at, id] of ids.entries()) {
          const reading = readingOf(tree, id);
          for (const next of ids.slice(at + 1, at + FILES_AT_ONCE)) void readingOf(tree, next);
          const entry = take(tree, id, await wait.race(reading));
          read.push(entry);
          for (const { text } of documentsIn(entry)) chars += text.length;
          if (chars > READ_CHARS) break;
        }
      } catch (error) {
        if (read.length === 0) throw error;
      } finally {
        wait.release();
      }
      return read;
    },
  };
  return {
    feed,
    async close() {
      await Promise.all([folder.close(), reader.close()]);
    },
  };
}
