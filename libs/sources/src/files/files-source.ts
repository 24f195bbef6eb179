import { join } from 'node:path';
import {
  Deadline,
  HintgateError,
  steadyNow,
  type Feed,
  type FeedDocument,
  type Source,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import { documentsOf } from './documents';
import type { Tree } from './folder';
import { FolderTree } from './folder-tree';
import { FILES_AT_ONCE, readContent, type Warn } from './read-file';

/** A read answers for no further files once it has this much text. */
const READ_CHARS = 1_000_000;
/** A call answers with what it has once it has used this share of its time. */
const SHARE_OF_DEADLINE = 0.2;
/** Long enough for every gateway to list the folder again. */
const REREAD_MS = 5000;

type Listing = NonNullable<Awaited<ReturnType<Feed['list']>>>;

export function filesSource(path: string, exclude: string[], warnAlways: Warn): Source {
  const warned = new LRUCache<string, true>({ max: 10_000 });
  const warn: Warn = (file, message) => {
    if (!warned.has(message + file)) warnAlways(file, message);
    warned.set(message + file, true);
  };
  const folder = new FolderTree(path, exclude, warn);
  // A file that was read while it was being saved may end up with the very stamp that was listed.
  // It is listed under another for a while, so that it is read again.
  const rereadUntil = new Map<string, number>();
  let listing: Listing | undefined;

  // The first scan of a large folder can outlast any timeout. It goes on in the background.
  const stillListing = (): HintgateError =>
    new HintgateError('busy', 'still_listing', 'The folder is still being read.', {
      found: folder.files,
    });

  async function contentOf({ root, stamps }: Tree, id: string): Promise<string | undefined> {
    const listed = stamps.get(id);
    const content = listed ? await readContent(join(root, id), warn) : undefined;
    if (!content || content.stamp !== listed) {
      rereadUntil.set(id, steadyNow() + REREAD_MS);
      listing = undefined;
    }
    return content?.text;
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
      const read: FeedDocument[][] = [];
      const end = steadyNow() + work.deadline.remainingMs * SHARE_OF_DEADLINE;
      let chars = 0;
      while (read.length < ids.length) {
        const some = ids.slice(read.length, read.length + FILES_AT_ONCE);
        const texts = await Promise.all(some.map((id) => contentOf(tree, id)));
        for (const [at, id] of some.entries()) {
          const text = texts[at] ?? '';
          read.push(documentsOf(id, text));
          chars += text.length;
          if (chars > READ_CHARS || steadyNow() > end) return read;
        }
      }
      return read;
    },
  };
  return { feed, close: () => folder.close() };
}
