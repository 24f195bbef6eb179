import type { HiddenNames, Logger } from '@hintgate/protocol';
import { Embedder } from './embedder';
import { Endpoint } from './endpoint';
import { LocalModel } from './local/local-model';
import { outgoingText } from './outgoing';
import type { EmbeddingsSettings } from './settings';

export { VectorSets } from './vector-sets';

/** The model starts to get ready at once, in the background. A `path` must be a full one. */
export function openEmbedder(
  settings: EmbeddingsSettings,
  hiddenNames: () => HiddenNames[],
  log: Logger,
): Embedder {
  if (typeof settings === 'object' && 'url' in settings)
    return new Embedder(new Endpoint(settings), (text) => outgoingText(text, hiddenNames()), log);
  const folder = typeof settings === 'object' ? settings.path : undefined;
  return new Embedder(new LocalModel(folder), (text) => text, log);
}
