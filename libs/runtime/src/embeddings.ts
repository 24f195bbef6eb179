import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathFrom } from '@hintgate/connect/home';
import type { Embedder } from '@hintgate/embeddings/embedder';
import type { VectorSets } from '@hintgate/embeddings/vector-sets';
import type { HiddenNameSource, Indexing, Logger, VectorSet } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import type { Config } from './config/load';

export interface OpenEmbeddings {
  embedder: Embedder;
  sets: VectorSets;
  /** Adds the model until it is ready, the sets that wait for it, and whatever holds them up. */
  indexingWith(others: Indexing[]): Indexing[];
  close(): Promise<void>;
}

/** Gateways with different stores may share a data folder. */
const setsFolderOf = ({ dataDir, store }: Config): string =>
  join(dataDir, 'vectors', `sets-${digest(store ?? 'local')}`);

/** Without `embeddings` in the config, none of their code is loaded. */
export async function openEmbeddings(
  config: Config,
  hiddenNames: HiddenNameSource,
  log: Logger,
): Promise<OpenEmbeddings | undefined> {
  const { embeddings: given, folder } = config;
  if (!given) return undefined;
  const { openEmbedder, VectorSets } = await import('@hintgate/embeddings/open');
  const hasPath = typeof given === 'object' && 'path' in given;
  const settings = hasPath ? { path: pathFrom(folder, given.path) } : given;
  const embedder = openEmbedder(settings, hiddenNames, log);
  const sets = new VectorSets(embedder, setsFolderOf(config));
  return {
    embedder,
    sets,
    indexingWith(others) {
      const { state, problem } = embedder;
      // Of two entries for the same work, the later has the counts.
      const all = new Map(
        [...others, ...sets.indexing].map((one) => [
          JSON.stringify([one.kind, one.of, one.source, one.tenant, one.scope]),
          one.kind === 'vectors' ? { ...one, problem } : one,
        ]),
      );
      if (state.kind === 'ready') return [...all.values()];
      return [{ kind: 'model', done: state.done, total: state.total, problem }, ...all.values()];
    },
    close: () => embedder.close(),
  };
}

/** For a gateway with no embeddings, which cannot tell what the vectors of an earlier run are of. */
export async function removeVectorSets(config: Config, kind: VectorSet['kind']): Promise<void> {
  const folder = setsFolderOf(config);
  for (const name of await readdir(folder).catch(() => []))
    if (name.startsWith(kind)) await rm(join(folder, name), { force: true });
}
