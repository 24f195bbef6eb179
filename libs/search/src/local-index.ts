import { readFileSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { steadyNow, type Deadline } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import type { RunJob } from './jobs';
import type { IndexFiles } from './meaning/links';
import type { Query, Ranking } from './ranking/query';
import { Threads } from './threads';

const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

/** The owner of jobs that no request waits for. */
export const UPKEEP = 'upkeep';

/** The index files of a data folder, and the threads that work on them. */
export interface LocalIndex {
  /** Vectors take long to make, so they may have a name that outlasts their index's. */
  filesOf(name: string, vectorsName?: string): IndexFiles;
  /** Owners, such as tenants and feeds, take turns on the one thread that writes. */
  writerFor(owner: string): RunJob;
  rank(query: Query, tenant: string, deadline: Deadline): Promise<Ranking>;
  /** Removes what other builds left and what is not wanted. Of unknown indexes, the long unchanged. */
  sweep(isWanted: (name: string) => boolean | undefined): Promise<void>;
  close(): Promise<void>;
}

export function openLocalIndex(dataDir: string): LocalIndex {
  const [folder, vectorsFolder] = [join(dataDir, 'search'), join(dataDir, 'vectors', 'passages')];
  const program = createRequire(import.meta.url).resolve('#dist/search-thread.js');
  // Only the code that made an index's tokens can find and remove them again. The program names
  // the parts that it imports by their content.
  const build = digest([readFileSync(program, 'utf8'), process.versions.unicode]);
  // Searches never wait for indexing, and one tenant's slow searches leave a thread for the others.
  const writer = new Threads(program, 1);
  const perTenant = availableParallelism() > 4 ? 4 : 2;
  const readers = new Threads(program, perTenant + 1, perTenant);

  return {
    filesOf: (name, vectorsName = name) => ({
      path: join(folder, `${name}.${build}.db`),
      vectors: join(vectorsFolder, `${vectorsName}.db`),
    }),
    writerFor: (owner) => writer.runnerFor(owner),
    rank: (query, tenant, deadline) => readers.runnerFor(tenant, deadline)('rank', query),
    async sweep(isWanted) {
      // The wall clock may be far ahead for a moment.
      const now = Math.min(Date.now(), steadyNow());
      const isKept = async (name: string, path: string): Promise<boolean> =>
        isWanted(name) ?? now - (await stat(path)).mtimeMs < UNUSED_MS;
      for (const file of await readdir(folder).catch(() => [])) {
        const [name = '', madeBy, extension] = file.split('.');
        const path = join(folder, file);
        if (madeBy !== build) await rm(path, { force: true });
        if (madeBy !== build || extension !== 'db') continue;
        if (!(await isKept(name, path))) await writer.runnerFor(UPKEEP)('removeIndex', path);
      }
      for (const file of await readdir(vectorsFolder).catch(() => [])) {
        const path = join(vectorsFolder, file);
        if (file.endsWith('.db') && !(await isKept(basename(file, '.db'), path)))
          await rm(path, { force: true });
      }
    },
    async close() {
      await Promise.all([writer.close(), readers.close()]);
    },
  };
}
