import type { Embedder } from '@hintgate/embeddings/embedder';
import type { SourceHandle } from '@hintgate/engine/sources/source-handle';
import {
  messageOf,
  Span,
  type documentMethods,
  type Handlers,
  type Indexing,
  type Logger,
  type Searcher,
  type SourceInfo,
  type Work,
} from '@hintgate/protocol';
import { documentOf } from '@hintgate/search/document';
import { Collections } from '@hintgate/search/follow/collections';
import { FeedFollower, type FeedSource } from '@hintgate/search/follow/feed-follower';
import { afterWrite } from '@hintgate/search/follow/waiting';
import { openLocalIndex, UPKEEP, type LocalIndex } from '@hintgate/search/local-index';
import { PassageVectors } from '@hintgate/search/meaning/passage-vectors';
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
  /** Removes the vectors of feeds that are followed no more. A broken edit should not cost them. */
  dropRetired(): void;
  indexing(): Promise<Indexing[]>;
  /** To be asked after `indexing`, since an index that has caught up hands its work on to them. */
  vectorsBehind(): Indexing[];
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

const vectorsNameOf = ({ name, identity }: SourceInfo): string =>
  `feed-${digest([name, identity])}`;

/**
 * Brings a feed's index up to date without a gateway, for as long as `waitMs`, and says how it stands.
 * It is the index that a gateway uses, so neither reads again what the other has read.
 */
export async function indexOnce(
  feed: FeedSource,
  { dataDir, log, waitMs }: { dataDir: string; log: Logger; waitMs: number },
): Promise<Pick<FeedFollower, 'status' | 'size' | 'unread'>> {
  const index = openLocalIndex(dataDir);
  const files = index.filesOf(indexNameOf(feed));
  const follower = new FeedFollower(feed, files, index.writerFor(UPKEEP), log);
  await follower.ready(waitMs, true);
  const { status, size, unread } = follower;
  follower.stop();
  await index.close();
  return { status, size, unread };
}

export function startSearch({ config, store, log }: Services, embedder?: Embedder): Search {
  const vectors = new PassageVectors(embedder, log);
  let opened: LocalIndex | undefined;
  const index = (): LocalIndex => (opened ??= openLocalIndex(config.dataDir));
  const location = digest(config.store ?? 'local');
  const collections = new Collections(documentStore(store), location, index, log, vectors);
  const feeds = new Map<string, FeedFollower>();
  let followed: SourceInfo[] = [];
  const retired = new Set<string>();
  const noteFault = (error: unknown): void =>
    log.debug({ error: messageOf(error) }, 'Upkeep of the search index was put off');

  let swept = false;
  async function upkeep(): Promise<void> {
    if (!swept) {
      const claims = await collections.claims();
      swept = true;
      const names = followed.flatMap((info) => [indexNameOf(info), vectorsNameOf(info)]);
      await index().sweep((name) => names.includes(name) || claims(name));
    }
    await collections.poll();
  }
  const timer = setTimeout(() => {
    void upkeep()
      .catch(noteFault)
      .then(() => timer.refresh());
  }, POLL_MS).unref();

  return {
    searcher: searcherOver({ collections, feeds, index, vectors }),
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
        retired.add(follower.files.vectors);
        index().writerFor(UPKEEP)('removeIndex', follower.files.path).catch(noteFault);
      }
      for (const source of sources) {
        const { name } = source.info;
        if (feeds.has(name)) continue;
        const files = index().filesOf(indexNameOf(source.info), vectorsNameOf(source.info));
        const run = index().writerFor(`feed ${name}`);
        retired.delete(files.vectors);
        feeds.set(name, new FeedFollower(feedOf(source), files, run, log, vectors));
      }
      followed = sources.map(({ info }) => info);
    },
    dropRetired() {
      for (const path of retired) vectors.drop(path).catch(noteFault);
      retired.clear();
    },
    async indexing() {
      const ofFeeds = await Promise.all(
        followed.map(async ({ name, type }): Promise<Indexing[]> => {
          const behind = await feeds.get(name)?.backlog();
          return behind
            ? [{ kind: type === 'files' ? 'folder' : 'rows', source: name, ...behind }]
            : [];
        }),
      );
      const ofStore = await collections.indexing().catch((error: unknown): Indexing[] => {
        noteFault(error);
        return [{ kind: 'documents', problem: 'The store does not answer.' }];
      });
      return [...ofFeeds.flat(), ...ofStore];
    },
    vectorsBehind: () => vectors.indexing,
    async close() {
      clearTimeout(timer);
      for (const follower of feeds.values()) follower.stop();
      await opened?.close();
    },
  };
}
