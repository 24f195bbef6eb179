import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Embedder } from '@hintgate/embeddings/embedder';
import { messageOf, type Indexing, type Logger } from '@hintgate/protocol';
import { mapPaced } from '@hintgate/text/pace';
import { LRUCache } from 'lru-cache';
import { Progress } from '../follow/progress';
import type { RunJob } from '../jobs';
import type { IndexFiles, Unembedded } from './links';
import { textOf, TITLE_CHARS } from './passages';

const PASSAGES_AT_ONCE = 256;
const INDEXES_KEPT = 20_000;

/** An index that has caught up, with its owner's way to the thread that writes. */
export interface CaughtUp extends Pick<Indexing, 'source' | 'tenant' | 'scope'> {
  files: IndexFiles;
  run: RunJob;
}

interface Backlog {
  /** A new object whenever the index changes. */
  index: CaughtUp;
  /** Whether the latest linking succeeded. */
  linked: Promise<boolean>;
  count?: { done: number; total: number };
  /** Aborts when the index is dropped. */
  drop: AbortController;
}

async function link({ files, run }: CaughtUp): Promise<true> {
  while (!(await run('linkPassages', files)));
  return true;
}

function outgoingOf({ title = '', around }: Unembedded, embedder: Embedder): string {
  const passage = embedder.outgoing(around.text, around);
  const heading = embedder.outgoing(title, { from: 0, to: TITLE_CHARS });
  return textOf(heading, passage, { from: 0, to: passage.length });
}

/** Makes the vectors of every index's passages in the background, and removes those of lost ones. */
export class PassageVectors {
  readonly #backlogs = new Map<string, Backlog>();
  readonly #followed = new LRUCache<string, CaughtUp>({ max: INDEXES_KEPT });

  /** With no embedder it makes none, but still removes those that an earlier run left. */
  constructor(
    readonly embedder: Embedder | undefined,
    private readonly log: Logger,
  ) {}

  get indexing(): Indexing[] {
    return [...this.#backlogs.values()].map(({ index: { source, tenant, scope }, count }) => {
      // What may be another tenant's is not counted out.
      return {
        kind: 'vectors',
        of: 'passages',
        source,
        tenant,
        scope,
        ...((source ?? tenant) && count),
      };
    });
  }

  isBehind(vectors: string): boolean {
    return this.#backlogs.has(vectors);
  }

  /** Settles when the vectors of all that the index has lost so far are gone. */
  async linked(vectors: string): Promise<void> {
    await this.#backlogs.get(vectors)?.linked;
  }

  follow(index: CaughtUp): void {
    const { vectors } = index.files;
    if (!this.embedder && !existsSync(vectors)) return;
    this.#followed.set(vectors, index);
    // Removal does not wait for the model, which may be slow or down.
    const linked = link(index).catch((error: unknown) => {
      this.log.debug({ error: messageOf(error) }, 'Vectors are not in step with their index');
      return false;
    });
    const known = this.#backlogs.get(vectors);
    if (known) Object.assign(known, { index, linked });
    else void this.#catchUp({ index, linked, drop: new AbortController() });
  }

  /** Makes up for a file that was deleted or damaged. */
  followAgain(vectors: string): void {
    const index = this.#followed.get(vectors);
    if (index && !this.isBehind(vectors)) this.follow(index);
  }

  async drop(vectors: string): Promise<void> {
    this.#followed.delete(vectors);
    const backlog = this.#backlogs.get(vectors);
    this.#backlogs.delete(vectors);
    backlog?.drop.abort();
    await backlog?.linked;
    await rm(vectors, { force: true });
  }

  async #catchUp(backlog: Backlog): Promise<void> {
    const { vectors } = backlog.index.files;
    const { signal } = backlog.drop;
    this.#backlogs.set(vectors, backlog);
    for (let done: CaughtUp | undefined; done !== backlog.index && !signal.aborted;) {
      done = backlog.index;
      let isLinked = await backlog.linked;
      const model = await this.embedder?.ready;
      if (!model) continue;
      await this.embedder?.persist(async () => {
        // A fault may have cost the file its links.
        if (!isLinked) await link(backlog.index);
        isLinked = false;
        await this.#embedMissing(backlog, this.embedder!, model);
      }, signal);
    }
    if (!signal.aborted) this.#backlogs.delete(vectors);
  }

  async #embedMissing(backlog: Backlog, embedder: Embedder, model: string): Promise<void> {
    const { signal } = backlog.drop;
    if (signal.aborted) return;
    const { index } = backlog;
    const { files, run, source, tenant } = index;
    const owner = tenant === undefined ? files.vectors : `tenant ${tenant}`;
    const count = (backlog.count = await run('countPassages', files, model));
    const progress = new Progress(this.log, `vectors of ${source ?? 'documents'}`, count.total);
    for (let fromPart = 0; !signal.aborted;) {
      const missing = await run('unembedded', files, model, fromPart, PASSAGES_AT_ONCE);
      if (missing.length === 0) break;
      fromPart = missing.at(-1)!.part;
      const distinct = new Map(missing.map((one) => [one.text, one]));
      const texts = [...distinct.keys()];
      const sent = await mapPaced([...distinct.values()], (one) => outgoingOf(one, embedder));
      while (texts.length > 0) {
        const vectors = await embedder.embedSome(sent, owner, signal);
        if (signal.aborted) return;
        sent.splice(0, vectors.length);
        const made = vectors.map((vector): [string, Int8Array] => [texts.shift()!, vector]);
        await run('saveVectors', files, model, made);
        progress.reach((count.done = Math.min(count.total, count.done + made.length)));
        // Some of the rest may have been deleted, and must not reach the model.
        if (backlog.index !== index) return;
      }
    }
    progress.finish();
  }
}
