import type { HiddenNameSource, Logger } from '@hintgate/protocol';
import { Embedder } from './embedder';
import { Endpoint } from './endpoint';
import { LocalModel } from './local/local-model';
import type { EmbeddingsSettings } from './settings';

export { VectorSets } from './vector-sets';

/** The model starts to get ready at once, in the background. A `path` must be a full one. */
export function openEmbedder(
  settings: EmbeddingsSettings,
  hiddenNames: HiddenNameSource,
  log: Logger,
): Embedder {
  if (typeof settings === 'object' && 'url' in settings)
    return new Embedder(new Endpoint(settings), log, hiddenNames);
  const folder = typeof settings === 'object' ? settings.path : undefined;
  return new Embedder(new LocalModel(folder), log);
}
