import { once } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type {
  AskedVector,
  Deadline,
  Embeddings,
  Indexing,
  Stretch,
  Vector,
  VectorSet,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { mapPaced } from '@hintgate/text/pace';
import type { Embedder } from './embedder';
import { readNote, vectorIn, withVectorFile, writeNote, type VectorFile } from './vector-file';

/** These files are used on the event loop. One that another process has locked is tried again. */
const LOCK_WAIT_MS = 20;
const ROWS_AT_ONCE = 1000;
/** Of each kind. A listing removes those that have gone unchanged for longest. */
const SETS_KEPT = 1000;

interface Job {
  set: VectorSet;
  path: string;
  done: number;
  total: number;
  /** Aborts when the set is replaced or abandoned. */
  stop: AbortController;
}

const fileNameOf = (set: VectorSet): string =>
  `${set.kind}-${digest(Object.entries(set).sort(([a], [b]) => (a < b ? -1 : 1)))}.db`;

/** The vectors of catalogues, knowledge and chains: one file for each set, by content and model. */
export class VectorSets implements Embeddings {
  readonly #jobs = new Set<Job>();

  constructor(
    private readonly embedder: Embedder,
    private readonly folder: string,
  ) {}

  get version(): string | null {
    return this.embedder.version;
  }

  get indexing(): Indexing[] {
    return [...this.#jobs].map(({ set, done, total }) => ({
      kind: 'vectors',
      of: set.kind,
      source: 'source' in set ? set.source : undefined,
      tenant: 'tenant' in set ? set.tenant : undefined,
      scope: 'scope' in set ? set.scope : undefined,
      done,
      total,
    }));
  }

  outgoing(text: string, stretch?: Stretch): string {
    return this.embedder.outgoing(text, stretch);
  }

  ask(texts: string[], tenant: string, deadline: Deadline): Promise<AskedVector[] | undefined> {
    return this.embedder.ask(texts, tenant, deadline);
  }

  replace(set: VectorSet, texts: string[]): Promise<Vector[] | undefined> {
    return this.#run(set, texts, true);
  }

  add(set: VectorSet, texts: string[]): Promise<Vector[] | undefined> {
    return this.#run(set, texts, false);
  }

  abandon(set: VectorSet): void {
    const path = this.#pathOf(set);
    for (const job of this.#jobs) if (job.path === path) job.stop.abort();
  }

  async stored(kind: VectorSet['kind'], unchangedMs = -Infinity): Promise<VectorSet[]> {
    const names = await readdir(this.folder).catch(() => []);
    const files = await mapPaced(
      names.filter((name) => name.startsWith(kind) && name.endsWith('.db')),
      (name) => {
        const path = join(this.folder, name);
        return { path, at: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
      },
    );
    const sets = await mapPaced(
      files.sort((a, b) => b.at - a.at),
      ({ path, at }, place) => {
        try {
          if (place >= SETS_KEPT) rmSync(path, { force: true });
          else if (Date.now() - at >= unchangedMs)
            return withVectorFile(path, LOCK_WAIT_MS, readNote<VectorSet>) ?? [];
        } catch {
          // It is locked or was damaged, and the next listing tries again.
        }
        return [];
      },
    );
    return sets.flat();
  }

  #pathOf(set: VectorSet): string {
    return join(this.folder, fileNameOf(set));
  }

  async #run(set: VectorSet, texts: string[], replaces: boolean): Promise<Vector[] | undefined> {
    const { embedder } = this;
    if (replaces) this.abandon(set);
    const stop = new AbortController();
    const job: Job = { set, path: this.#pathOf(set), done: 0, total: texts.length, stop };
    const { signal } = stop;
    const stopped = once(signal, 'abort').then(() => undefined);
    this.#jobs.add(job);
    try {
      const digests = texts.map(digest);
      if (replaces) await embedder.persist(async () => this.#keepOnly(job, digests), signal);
      if (texts.length === 0) return [];
      const model = embedder.version ?? (await Promise.race([embedder.ready, stopped]));
      const wanted = new Map(digests.map((key, at) => [key, texts[at]!]));
      const held = model && (await embedder.persist(() => this.#fill(job, model, wanted), signal));
      return held && !signal.aborted ? digests.map((key) => held.get(key)!) : undefined;
    } finally {
      this.#jobs.delete(job);
    }
  }

  #keepOnly(job: Job, digests: string[]): void {
    if (digests.length === 0) return rmSync(job.path, { force: true });
    const sql = 'DELETE FROM vectors WHERE digest NOT IN (SELECT value FROM json_each(?))';
    this.#using(job, (file) => file.prepare(sql).run(JSON.stringify(digests)));
  }

  async #fill(job: Job, model: string, wanted: Map<string, string>): Promise<Map<string, Vector>> {
    const { signal } = job.stop;
    const held = new Map<string, Vector>();
    const keys = [...wanted.keys()];
    for (let from = 0; from < keys.length && !signal.aborted; from += ROWS_AT_ONCE) {
      const rows = this.#using(job, (file) =>
        file
          .prepare<[string, string], [string, Buffer]>(
            `SELECT digest, vector FROM vectors
             WHERE model = ? AND digest IN (SELECT value FROM json_each(?))`,
          )
          .raw()
          .all(model, JSON.stringify(keys.slice(from, from + ROWS_AT_ONCE))),
      );
      for (const [key, bytes] of rows) held.set(key, vectorIn(bytes));
      await nextTurn();
    }
    const missing = keys.filter((key) => !held.has(key));
    const owner = 'tenant' in job.set && job.set.tenant ? `tenant ${job.set.tenant}` : job.path;
    while (missing.length > 0 && !signal.aborted) {
      [job.done, job.total] = [held.size, keys.length];
      const texts = missing.slice(0, ROWS_AT_ONCE).map((key) => wanted.get(key)!);
      const vectors = await this.embedder.embedSome(texts, owner, signal);
      // Its texts may have been erased meanwhile.
      if (signal.aborted) break;
      const made = missing.splice(0, vectors.length);
      this.#using(job, (file) => {
        const insert = file.prepare('INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?, ?)');
        for (const [at, key] of made.entries()) insert.run(key, model, vectors[at]);
      });
      for (const [at, key] of made.entries()) held.set(key, vectors[at]!);
    }
    return held;
  }

  #using<T>({ path, set }: Job, work: (file: VectorFile) => T): T {
    return withVectorFile(path, LOCK_WAIT_MS, (file) => {
      if (!readNote(file)) writeNote(file, set);
      return file.transaction(work)(file);
    });
  }
}
