import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Embedder } from '@hintgate/embeddings/embedder';
import { messageOf, type Indexing, type Logger } from '@hintgate/protocol';
import { Progress } from '../follow/progress';
import type { RunJob } from '../jobs';
import type { IndexFiles } from './links';

const PASSAGES_AT_ONCE = 256;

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
  isDropped?: true;
}

async function link({ files, run }: CaughtUp): Promise<true> {
  while (!(await run('linkPassages', files)));
  return true;
}

/** Makes the vectors of every index's passages in the background, and removes those of lost ones. */
export class PassageVectors {
  readonly #backlogs = new Map<string, Backlog>();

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
    // Removal does not wait for the model, which may be slow or down.
    const linked = link(index).catch((error: unknown) => {
      this.log.debug({ error: messageOf(error) }, 'Vectors are not in step with their index');
      return false;
    });
    const known = this.#backlogs.get(vectors);
    if (known) Object.assign(known, { index, linked });
    else void this.#catchUp({ index, linked });
  }

  async drop(vectors: string): Promise<void> {
    const backlog = this.#backlogs.get(vectors);
    this.#backlogs.delete(vectors);
    if (backlog) backlog.isDropped = true;
    await backlog?.linked;
    await rm(vectors, { force: true });
  }

  async #catchUp(backlog: Backlog): Promise<void> {
    const { vectors } = backlog.index.files;
    this.#backlogs.set(vectors, backlog);
    for (let done: CaughtUp | undefined; done !== backlog.index && !backlog.isDropped;) {
      done = backlog.index;
      let isLinked = await backlog.linked;
      const model = await this.embedder?.ready;
      if (!model) continue;
      await this.embedder?.persist(async () => {
        // A fault may have cost the file its links.
        if (!isLinked && !backlog.isDropped) await link(backlog.index);
        isLinked = false;
        await this.#embedMissing(backlog, this.embedder!, model);
      });
    }
    if (!backlog.isDropped) this.#backlogs.delete(vectors);
  }

  async #embedMissing(backlog: Backlog, embedder: Embedder, model: string): Promise<void> {
    if (backlog.isDropped) return;
    const { index } = backlog;
    const { files, run, source, tenant } = index;
    const owner = tenant === undefined ? files.vectors : `tenant ${tenant}`;
    const count = (backlog.count = await run('countPassages', files, model));
    const progress = new Progress(this.log, `vectors of ${source ?? 'documents'}`, count.total);
    for (let fromPart = 0; !backlog.isDropped;) {
      const missing = await run('unembedded', files, model, fromPart, PASSAGES_AT_ONCE);
      if (missing.length === 0) break;
      fromPart = missing.at(-1)!.part;
      const texts = [...new Set(missing.map(({ text }) => text))];
      while (texts.length > 0) {
        const vectors = await embedder.embedSome(texts, owner);
        if (backlog.isDropped) return;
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
