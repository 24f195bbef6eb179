import { randomUUID } from 'node:crypto';
import {
  HintgateError,
  WORDS_ALONE,
  type Searcher,
  type SearchRequest,
  type Section,
} from '@hintgate/protocol';
import { documentOf } from './document';
import { UNWRITTEN, type Collections } from './follow/collections';
import type { FeedFollower } from './follow/feed-follower';
import { itemOf } from './forms';
import type { Unread } from './index/writer';
import type { LocalIndex } from './local-index';
import type { PassageVectors } from './meaning/passage-vectors';
import type { Corpus } from './ranking/query';

/** The share of a request's time that it may spend waiting for indexes. */
const INDEX_WAIT_SHARE = 0.7;
const MOST_HITS = 1000;
/** No hit takes fewer tokens. */
const HIT_TOKENS = 5;
const NOTHING: Section = { items: [] };

export interface SearchParts {
  collections: Collections;
  feeds: Map<string, FeedFollower>;
  index: () => LocalIndex;
  vectors: PassageVectors;
}

/** What a request can search just now, and what it must say about the rest. */
interface Searchable extends Pick<Section, 'failure'> {
  corpora: Corpus[];
  notes: string[];
}

function unreadNote(source: string, unread: Unread[]): string {
  const files = (count: number): string => (count === 1 ? '1 file' : `${count} files`);
  const partly = unread.filter(({ isPartly }) => isPartly).length;
  const counts = [
    partly < unread.length && `${files(unread.length - partly)} could not be read`,
    partly > 0 && `${files(partly)} could be read only in part`,
  ];
  return `[In "${source}", ${counts.filter(Boolean).join(', and ')}; "hintgate doctor" says which.]`;
}

async function searchableFor(
  collections: Collections,
  feeds: FeedFollower[],
  request: SearchRequest,
  stored: string,
): Promise<Searchable> {
  const waitMs = request.work.deadline.remainingMs * INDEX_WAIT_SHARE;
  const notes: string[] = [];
  const searchable: Searchable = { corpora: [], notes };
  // A caller who names a timeout is willing to spend it on a complete result.
  const waitsForAll = request.params.timeout_ms !== undefined;
  await Promise.all([
    ...feeds.map((feed) => feed.ready(waitMs, waitsForAll)),
    stored !== UNWRITTEN &&
      collections.corpus(request, stored, waitMs).then(
        (corpus) => searchable.corpora.push(corpus),
        (error: unknown) => {
          if (!(error instanceof HintgateError)) throw error;
          searchable.failure = error;
        },
      ),
  ]);
  for (const { feed, corpus, status, note, unread } of feeds) {
    if (status.kind === 'indexing') {
      const done = status.progress ? ` (${status.progress.text})` : '';
      notes.push(`["${feed.name}" is still being indexed${done}; results may be incomplete.]`);
    } else if (status.kind === 'down' && request.params.allow_stale && corpus) {
      notes.push(`["${feed.name}" is down, and was searched as it was last seen.]`);
    } else if (status.kind === 'down') {
      if (searchable.failure) notes.push(`["${feed.name}" is down, and was not searched.]`);
      searchable.failure ??= status.error;
      continue;
    }
    if (note) notes.push(note);
    if (unread.length > 0) notes.push(unreadNote(feed.name, unread));
    if (corpus) searchable.corpora.push(corpus);
  }
  return searchable;
}

export function searcherOver({ collections, feeds, index, vectors }: SearchParts): Searcher {
  const { embedder } = vectors;
  const feedsOf = (request: SearchRequest): FeedFollower[] =>
    request.feeds.flatMap((name) => feeds.get(name) ?? []);

  async function search(request: SearchRequest, stored: string, tries: number): Promise<Section> {
    const { question = '', items = [], weights, filter, limit, ...params } = request.params;
    const followers = feedsOf(request);
    const { corpora, notes, failure } = await searchableFor(
      collections,
      followers,
      request,
      stored,
    );
    if (corpora.length + items.length === 0) return { items: [], notes, failure };
    const usesMeaning = embedder && corpora.length > 0 && question.trim() !== '';
    const [asked] =
      (usesMeaning && (await embedder.ask([question], request.tenant, request.work.deadline))) ||
      [];
    const isBehind = corpora.some((corpus) => vectors.isBehind(corpus.vectors));
    const ranking = await index().rank(
      {
        corpora,
        items: items.map(documentOf),
        question,
        meaning: asked && { asked, model: embedder!.version! },
        weights,
        filter,
        limit,
        threshold: params.relevance_threshold,
        room: Math.min(MOST_HITS, Math.ceil(params.max_tokens / HIT_TOKENS)),
      },
      request.tenant,
      request.work.deadline,
    );
    if (ranking.kind === 'ranked') {
      for (const file of ranking.unreadVectors) vectors.followAgain(file);
      const isProvisional = usesMeaning && (!asked || isBehind || ranking.unreadVectors.length > 0);
      if (isProvisional) notes.push(`[Searched ${WORDS_ALONE[asked ? 'noVectors' : 'noModel']}.]`);
      return {
        items: ranking.hits.map(itemOf),
        omitted: ranking.omitted,
        notes,
        failure,
        isProvisional,
      };
    }
    if (stored !== UNWRITTEN) collections.forget(request);
    for (const follower of followers)
      if (ranking.paths.includes(follower.files.path)) follower.forget();
    if (tries > 1) return search(request, stored, tries - 1);
    const message = 'The search index is being rebuilt. Try again shortly.';
    throw new HintgateError('unavailable', 'index_behind', message, { retry_after_ms: 1000 });
  }

  return {
    // The version of the stored documents comes first, then the model's and each feed's.
    // Whatever has no version just now gets one that never comes again, so no reply is reused.
    version(request) {
      let ofFeeds = embedder ? ` ${embedder.version}` : '';
      for (const { status } of feedsOf(request)) {
        ofFeeds += ` ${status.kind === 'current' ? status.version : randomUUID()}`;
      }
      if (request.caller.documents === 'none') return Promise.resolve(UNWRITTEN + ofFeeds);
      return collections.version(request).then(
        (stored) => stored + ofFeeds,
        () => randomUUID(),
      );
    },
    search(request, version) {
      if (version === UNWRITTEN && !request.params.items) return Promise.resolve(NOTHING);
      return search(request, version.split(' ', 1)[0] as string, 3);
    },
  };
}
