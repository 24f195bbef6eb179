import type { CollectionHead, DocumentStore, Logger, Scope } from '@hintgate/protocol';
import type { IndexState } from '../index/index-file';
import type { Batch } from '../index/writer';
import type { RunJob } from '../jobs';
import type { IndexFiles } from '../meaning/links';
import type { PassageVectors } from '../meaning/passage-vectors';
import { DOCUMENTS, type Corpus } from '../ranking/query';
import { Progress } from './progress';

export const versionOf = ({ position, checksum }: CollectionHead): string =>
  `${position}.${checksum}`;

const headOf = ({ mark, checksum }: IndexState): CollectionHead => ({
  position: Number(mark),
  checksum,
});

/** Keeps the index of one collection in step with the store. */
export class CollectionFollower {
  progress: Progress | undefined;
  /** Unknown until a request names the collection, if another gateway wrote it. */
  owner: Scope | undefined;
  /** Settles, and never rejects, when all catching up that was asked for so far has ended. */
  settled: Promise<unknown> = Promise.resolve();
  #next: Promise<Corpus> | undefined;
  #confirmed: { version: string; corpus: Corpus } | undefined;

  constructor(
    private readonly collection: string,
    readonly files: IndexFiles,
    private readonly store: DocumentStore,
    private readonly log: Logger,
    private readonly vectors: PassageVectors,
  ) {}

  /** The index, if it is known to hold this version. */
  at(version: string): Corpus | undefined {
    return this.#confirmed?.version === version ? this.#confirmed.corpus : undefined;
  }

  forget(): void {
    this.#confirmed = undefined;
  }

  /** Resolves when the index holds every write that was acknowledged before this call. */
  catchUp(run: RunJob): Promise<Corpus> {
    if (!this.#next) {
      this.#next = this.settled.then(() => {
        this.#next = undefined;
        return this.#follow(run);
      });
      this.settled = this.#next.catch(() => {});
    }
    return this.#next;
  }

  async #follow(run: RunJob): Promise<Corpus> {
    const { files } = this;
    const { path } = files;
    const progress = (this.progress = new Progress(this.log, DOCUMENTS));
    let state = await run('readState', path);
    const apply = async (batch: Pick<Batch, 'mark' | 'entries' | 'clear'>): Promise<boolean> => {
      const result = await run('apply', path, {
        ...batch,
        after: state,
        type: DOCUMENTS,
        erase: true,
      });
      state = result.state;
      return result.applied;
    };
    for (let done = 0; ;) {
      const { changes, head } = await this.store.changes(this.collection, headOf(state).position);
      const last = changes.at(-1);
      if (last) {
        const entries = changes.map(({ serial, position, body }) => ({
          key: String(serial),
          position,
          documents: body && `[${body}]`,
        }));
        if (!(await apply({ mark: String(last.position), entries }))) continue;
        progress.reach((done += changes.length));
        if (last.position < head.position) continue;
      }
      const version = versionOf(head);
      if (versionOf(headOf(state)) === version) {
        progress.finish();
        this.#confirmed = {
          version,
          corpus: { source: DOCUMENTS, ...files, generation: state.generation },
        };
        this.vectors.follow({ files, run, ...this.owner });
        return this.#confirmed.corpus;
      }
      // The store was restored from a backup, or has forgotten deletions that this index missed.
      this.forget();
      await apply({ mark: '', entries: [], clear: true });
    }
  }
}
