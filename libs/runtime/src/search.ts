import type { SourceHandle } from '@hintgate/engine/sources/source-handle';
import type { documentMethods, Handlers, Searcher } from '@hintgate/protocol';
import type { Services } from './services';

export interface Search {
  searcher: Searcher;
  handlers: Handlers<typeof documentMethods>;
  /** The `feed` sources to follow. An unchanged source keeps its handle. */
  configure(feeds: SourceHandle[]): void;
  close(): Promise<void>;
}

export function startSearch(_services: Services): Search {
  return {
    searcher: { version: () => Promise.resolve(''), search: () => Promise.resolve({ items: [] }) },
    handlers: {},
    configure() {},
    close: () => Promise.resolve(),
  };
}
