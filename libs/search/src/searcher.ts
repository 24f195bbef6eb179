import { randomUUID } from 'node:crypto';
import { HintgateError, type Searcher, type SearchRequest, type Section } from '@hintgate/protocol';
import { documentOf } from './document';
import { UNWRITTEN, type Collections } from './follow/collections';
import type { FeedFollower } from './follow/feed-follower';
import { itemOf } from './forms';
import type { LocalIndex } from './local-index';
import type { Corpus } from './ranking/query';

/** The share of a request's time that it may spend waiting for indexes. */
const PATIENCE = 0.7;
const MOST_HITS = 1000;
/** No hit takes fewer tokens. */
const HIT_TOKENS = 5;
const NOTHING: Section = { items: [] };

export interface SearchParts {
  collections: Collections;
  feeds: Map<string, FeedFollower>;
  index: () => LocalIndex;
}

/** What a request can search just now, and what it must say about the rest. */
interface Reach extends Pick<Section, 'failure'> {
  corpora: Corpus[];
  notes: string[];
}

async function reachOf(
  collections: Collections,
  feeds: FeedFollower[],
  request: SearchRequest,
  stored: string,
): Promise<Reach> {
  const patienceMs = request.work.deadline.remainingMs * PATIENCE;
  const reach: Reach = { corpora: [], notes: [] };
  const inFull = request.params.timeout_ms !== undefined;
  await Promise.all([
    ...feeds.map((feed) => feed.ready(patienceMs, inFull)),
    stored !== UNWRITTEN &&
      collections.corpus(request, stored, patienceMs).then(
        (corpus) => reach.corpora.push(corpus),
        (error: unknown) => {
          if (!(error instanceof HintgateError)) throw error;
          reach.failure = error;
        },
      ),
  ]);
  for (const { feed, corpus, failure, progress, isComplete, note } of feeds) {
    if (failure && request.params.allow_stale && corpus) {
      reach.notes.push(`["${feed.name}" is down, and was searched as it was last seen.]`);
    } else if (failure) {
      if (reach.failure) reach.notes.push(`["${feed.name}" is down, and was not searched.]`);
      reach.failure ??= failure;
      continue;
    } else if (!isComplete || progress?.isLong) {
      const done = progress ? ` (${progress.text})` : '';
      reach.notes.push(
        `["${feed.name}" is still being indexed${done}; results may be incomplete.]`,
      );
    }
    if (note) reach.notes.push(note);
    if (corpus) reach.corpora.push(corpus);
  }
  return reach;
}

export function searcherOver({ collections, feeds, index }: SearchParts): Searcher {
  const feedsOf = (request: SearchRequest): FeedFollower[] =>
    request.feeds.flatMap((name) => feeds.get(name) ?? []);

  async function search(request: SearchRequest, stored: string, tries: number): Promise<Section> {
    const { question = '', items = [], weights, filter, limit, ...params } = request.params;
    const followers = feedsOf(request);
    const { corpora, notes, failure } = await reachOf(collections, followers, request, stored);
    if (corpora.length + items.length === 0) return { items: [], notes, failure };
    const { hits, omitted, lost } = await index().rank(
      {
        corpora,
        items: items.map(documentOf),
        question,
        weights,
        filter,
        limit,
        threshold: params.relevance_threshold,
        room: Math.min(MOST_HITS, Math.ceil(params.max_tokens / HIT_TOKENS)),
      },
      request.tenant,
      request.work.deadline,
    );
    if (lost.length === 0) return { items: hits.map(itemOf), omitted, notes, failure };
    if (stored !== UNWRITTEN) collections.forget(request);
    for (const follower of followers) if (lost.includes(follower.path)) follower.forget();
    if (tries > 1) return search(request, stored, tries - 1);
    const message = 'The search index is being rebuilt. Try again shortly.';
    throw new HintgateError('unavailable', 'index_behind', message, { retry_after_ms: 1000 });
  }

  return {
    // Whatever has no version just now gets one that never comes again, so no reply is reused.
    version(request) {
      let ofFeeds = '';
      for (const { version, failure, isComplete } of feedsOf(request)) {
        ofFeeds += ` ${(failure || !isComplete ? undefined : version) ?? randomUUID()}`;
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
