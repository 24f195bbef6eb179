import { join } from 'node:path';
import type { SourceHandle } from '@hintgate/engine/sources/source-handle';
import {
  messageOf,
  Span,
  type documentMethods,
  type Handlers,
  type Logger,
  type Searcher,
  type Work,
} from '@hintgate/protocol';
import { documentOf } from '@hintgate/search/document';
import { Collections } from '@hintgate/search/follow/collections';
import { FeedFollower, type FeedSource } from '@hintgate/search/follow/feed-follower';
import { afterWrite } from '@hintgate/search/follow/waiting';
import { openLocalIndex, UPKEEP, type LocalIndex } from '@hintgate/search/local-index';
import { searcherOver } from '@hintgate/search/searcher';
import { documentStore } from '@hintgate/store/documents/document-store';
import { digest } from '@hintgate/text/digest';
import type { Services } from './services';

const POLL_MS = 2000;

export interface Search {
  searcher: Searcher;
  handlers: Handlers<typeof documentMethods>;
  /** How the feed of this name stands. */
  feed(name: string): Pick<FeedFollower, 'status' | 'size' | 'unread'> | undefined;
  /** The `feed` sources to follow. An unchanged source keeps its handle. */
  configure(feeds: SourceHandle[]): void;
  close(): Promise<void>;
}

function feedOf(source: SourceHandle): FeedSource {
  const work = (): Pick<Work, 'span' | 'owner'> => ({ span: new Span('index'), owner: '' });
  return {
    name: source.info.name,
    revision: source.info.revision,
    list: (known) => source.runShared('list', known, work()),
    read: (ids) => source.runShared('read', ids, work()),
  };
}

const indexNameOf = ({ revision }: { revision: string }): string => `feed-${revision}`;

const openIndexIn = (dataDir: string): LocalIndex => openLocalIndex(join(dataDir, 'search'));

/**
 * Brings a feed's index up to date without a gateway, for as long as `waitMs`, and says how it stands.
 * It is the index that a gateway uses, so neither reads again what the other has read.
 */
export async function indexOnce(
  feed: FeedSource,
  { dataDir, log, waitMs }: { dataDir: string; log: Logger; waitMs: number },
): Promise<Pick<FeedFollower, 'status' | 'size' | 'unread'>> {
  const index = openIndexIn(dataDir);
  const path = index.pathOf(indexNameOf(feed));
  const follower = new FeedFollower(feed, path, index.writerFor(UPKEEP), log);
  await follower.ready(waitMs, true);
  const { status, size, unread } = follower;
  follower.stop();
  await index.close();
  return { status, size, unread };
}

export function startSearch({ config, store, log }: Services): Search {
  let opened: LocalIndex | undefined;
  const index = (): LocalIndex => (opened ??= openIndexIn(config.dataDir));
  const location = digest(config.store ?? 'local');
  const collections = new Collections(documentStore(store), location, index, log);
  const feeds = new Map<string, FeedFollower>();
  const noteFault = (error: unknown): void =>
    log.debug({ error: messageOf(error) }, 'Upkeep of the search index was put off');

  let swept = false;
  async function upkeep(): Promise<void> {
    if (!swept) {
      const claims = await collections.claims();
      swept = true;
      const followed = [...feeds.values()].map(({ feed }) => indexNameOf(feed));
      await index().sweep((name) => followed.includes(name) || claims(name));
    }
    await collections.poll();
  }
  const timer = setTimeout(() => {
    void upkeep()
      .catch(noteFault)
      .then(() => timer.refresh());
  }, POLL_MS).unref();

  return {
    searcher: searcherOver({ collections, feeds, index }),
    handlers: {
      async 'documents.put'({ scope_id: scope, documents }, call) {
        const owner = { tenant: call.caller.tenant, scope };
        const given = documents.map(documentOf);
        return { stored: await collections.put(owner, given, call.deadline) };
      },
      async 'documents.delete'({ scope_id: scope, ids }, call) {
        const owner = { tenant: call.caller.tenant, scope };
        const deleted = await collections.delete(owner, ids.map(String), call.deadline);
        if (deleted > 0) await afterWrite(call.deadline, store.scrub().catch(noteFault));
        return { deleted };
      },
    },
    feed: (name) => feeds.get(name),
    configure(sources) {
      for (const [name, follower] of feeds) {
        if (sources.some(({ info }) => info.revision === follower.feed.revision)) continue;
        follower.stop();
        feeds.delete(name);
        index().writerFor(UPKEEP)('removeIndex', follower.path).catch(noteFault);
      }
      for (const feed of sources.map(feedOf)) {
        if (feeds.has(feed.name)) continue;
        const path = index().pathOf(indexNameOf(feed));
        feeds.set(
          feed.name,
          new FeedFollower(feed, path, index().writerFor(`feed ${feed.name}`), log),
        );
      }
    },
    async close() {
      clearTimeout(timer);
      for (const follower of feeds.values()) follower.stop();
      await opened?.close();
    },
  };
}
