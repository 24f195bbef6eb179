import {
  endsWithin,
  HintgateError,
  messageOf,
  sharedCheck,
  steadyNow,
  type Deadline,
  type DocumentStore,
  type FeedDocument,
  type Indexing,
  type Logger,
  type Scope,
} from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import { UPKEEP, type LocalIndex } from '../local-index';
import type { PassageVectors } from '../meaning/passage-vectors';
import type { Corpus } from '../ranking/query';
import { CollectionFollower, versionOf } from './collection-follower';
import { afterWrite } from './waiting';

/** Writes are stamped by the clocks of other gateways, and commit some time later. */
const CLOCK_SLACK_MS = 60_000;

/** The version of a collection that nothing was ever put into. */
export const UNWRITTEN = versionOf({ position: 0, checksum: '0' });

const ownerOf = (tenant: string): string => `tenant ${tenant}`;

/** The stored documents of every scope, and their indexes. */
export class Collections {
  readonly #followers = new LRUCache<string, CollectionFollower>({ max: 10_000 });
  /** Nearly every question asks for a version, so concurrent ones share a read. */
  readonly #checks = new LRUCache<string, (none: void) => Promise<string>>({ max: 10_000 });
  /** For each tenant, the collections that it has put documents into and that wait to be indexed. */
  readonly #backlogs = new Map<string, Set<CollectionFollower>>();
  #polled = 0;

  constructor(
    private readonly store: DocumentStore,
    /** A digest of where the store is. An index notices by itself that its store was replaced. */
    private readonly location: string,
    private readonly index: () => LocalIndex,
    private readonly log: Logger,
    private readonly vectors: PassageVectors,
  ) {}

  /** Waits for earlier puts to be indexed, so that a bulk load never runs far ahead of searches. */
  async put(scope: Scope, documents: FeedDocument[], deadline: Deadline): Promise<number> {
    const collection = this.store.collectionOf(scope);
    const stored = await this.store.put(collection, documents, deadline);
    if (stored === 0) return 0;
    const follower = this.#followerOf(scope);
    const earlier = follower.settled;
    void this.#indexInTurn(follower, scope.tenant);
    await afterWrite(deadline, earlier);
    return stored;
  }

  async delete(scope: Scope, ids: string[], deadline: Deadline): Promise<number> {
    const collection = this.store.collectionOf(scope);
    const deleted = await this.store.delete(collection, ids, deadline);
    if (deleted === 0) return 0;
    const follower = this.#followerOf(scope);
    const forgotten = this.#catchUp(follower, ownerOf(scope.tenant)).then(() =>
      this.vectors.linked(follower.files.vectors),
    );
    await afterWrite(deadline, forgotten);
    return deleted;
  }

  version(scope: Scope): Promise<string> {
    const key = `${scope.tenant.length} ${scope.tenant}${scope.scope}`;
    let check = this.#checks.get(key);
    if (!check) {
      const collection = this.store.collectionOf(scope);
      check = sharedCheck<string, void>(() => this.store.head(collection).then(versionOf));
      this.#checks.set(key, check);
    }
    return check();
  }

  /** The scope's index, at `version` or later. One that is behind could show what was deleted. */
  async corpus(scope: Scope, version: string, waitMs: number): Promise<Corpus> {
    const follower = this.#followerOf(scope);
    const known = follower.at(version);
    if (known) return known;
    const caughtUp = follower.catchUp(this.index().writerFor(ownerOf(scope.tenant)));
    if (await endsWithin(waitMs, caughtUp)) return caughtUp;
    throw new HintgateError(
      'unavailable',
      'index_behind',
      `This scope's documents are still being indexed here (${follower.progress?.text}), and were not searched. Try again shortly, or raise timeout_ms.`,
      { retry_after_ms: 1000 },
    );
  }

  forget(scope: Scope): void {
    this.#followerOf(scope).forget();
  }

  /** Follows what other gateways wrote, so that deletions reach this disk with no search. */
  async poll(): Promise<void> {
    // A clock that is ahead for a moment must not carry the next poll past later writes.
    const started = Math.min(Date.now(), steadyNow());
    const since = Math.min(this.#polled, started) - CLOCK_SLACK_MS;
    const faults: unknown[] = [];
    for (const head of await this.store.changedSince(since)) {
      const follower = this.#follower(head.collection);
      if (!follower.at(versionOf(head)))
        await follower
          .catchUp(this.index().writerFor(UPKEEP))
          .catch((error: unknown) => faults.push(error));
    }
    // One collection that fails does not hold up the rest, and the next poll tries it again.
    if (faults.length > 0) throw faults[0];
    this.#polled = started;
  }

  /** The collections whose indexes lack something that the store has, whoever wrote it. */
  async indexing(): Promise<Indexing[]> {
    const heads = await this.store.changedSince(this.#polled - CLOCK_SLACK_MS);
    return heads.flatMap((head) => {
      const follower = this.#followers.peek(head.collection);
      if (follower?.at(versionOf(head))) return [];
      // What may be another tenant's is not counted out.
      return {
        kind: 'documents',
        ...(follower?.owner && { ...follower.owner, ...follower.progress?.count }),
      };
    });
  }

  /** Tells whether the store has an index's collection, or undefined if it is another store's. */
  async claims(): Promise<(indexName: string) => boolean | undefined> {
    const heads = await this.store.changedSince(0);
    const names = new Set(heads.map(({ collection }) => this.#indexName(collection)));
    return (name) => (name.startsWith(this.#indexName('')) ? names.has(name) : undefined);
  }

  #indexName(collection: string): string {
    return `documents-${this.location}-${collection}`;
  }

  /**
   * A tenant's collections are indexed one after another. A search asks for its own collection
   * directly, so it never waits behind the whole of such a backlog.
   */
  async #indexInTurn(follower: CollectionFollower, tenant: string): Promise<void> {
    if (this.#backlogs.get(tenant)?.add(follower)) return;
    const backlog = new Set([follower]);
    this.#backlogs.set(tenant, backlog);
    for (const next of backlog) {
      backlog.delete(next);
      await this.#catchUp(next, ownerOf(tenant));
    }
    this.#backlogs.delete(tenant);
  }

  #catchUp(follower: CollectionFollower, owner: string): Promise<unknown> {
    return follower.catchUp(this.index().writerFor(owner)).catch((error: unknown) => {
      this.log.warn({ error: messageOf(error) }, 'Stored documents are not indexed yet');
    });
  }

  #followerOf({ tenant, scope }: Scope): CollectionFollower {
    const follower = this.#follower(this.store.collectionOf({ tenant, scope }));
    follower.owner = { tenant, scope };
    return follower;
  }

  #follower(collection: string): CollectionFollower {
    let follower = this.#followers.get(collection);
    if (!follower) {
      const files = this.index().filesOf(this.#indexName(collection));
      follower = new CollectionFollower(collection, files, this.store, this.log, this.vectors);
      this.#followers.set(collection, follower);
    }
    return follower;
  }
}
