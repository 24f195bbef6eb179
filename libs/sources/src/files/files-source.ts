import { join } from 'node:path';
import type { Feed, FeedDocument, Source } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import { documentsOf } from './documents';
import { FolderTree } from './folder-tree';
import { readContent, type Warn } from './read-file';

/** A read answers for no further files once it has this much text. */
const READ_CHARS = 1_000_000;
const READ_MS = 1000;
/** Long enough for every gateway to list the folder again. */
const UNSURE_MS = 5000;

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
  const unsureUntil = new Map<string, number>();
  let listing: Listing | undefined;

  const feed: Feed = {
    async list(known) {
      const tree = await folder.refresh();
      for (const [file, until] of unsureUntil) {
        if (until < Date.now() && unsureUntil.delete(file)) listing = undefined;
      }
      if (tree.changed || !listing) {
        tree.changed = false;
        const entries = [...tree.stamps.keys()]
          .sort()
          .map((file): [string, string] => [
            file,
            `${tree.stamps.get(file)}${unsureUntil.get(file) ?? ''}`,
          ]);
        listing = { version: digest(entries), entries };
      }
      return listing.version === known ? null : listing;
    },

    async read(ids) {
      let tree = await folder.refresh();
      // Another worker may have listed them first.
      const unknown = ids.filter((id) => !tree.stamps.has(id));
      if (unknown.length > 0) {
        folder.expect(unknown);
        tree = await folder.refresh();
      }
      const read: FeedDocument[][] = [];
      const end = Date.now() + READ_MS;
      let chars = 0;
      for (const id of ids) {
        const listed = tree.stamps.get(id);
        const content = listed ? await readContent(join(tree.root, id), warn) : undefined;
        if (!content || content.stamp !== listed) {
          unsureUntil.set(id, Date.now() + UNSURE_MS);
          listing = undefined;
        }
        read.push(content ? documentsOf(id, content.text) : []);
        chars += content?.text.length ?? 0;
        if (chars > READ_CHARS || Date.now() > end) break;
      }
      return read;
    },
  };
  return { feed, close: () => folder.close() };
}
