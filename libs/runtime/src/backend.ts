import type { Dispatcher, SharedCache, SharedCounter, TeamStatus } from '@hintgate/protocol';
import type { Config } from './config/load';

/** All that differs between the two modes. Only start-up knows which one it is. */
export interface Backend {
  sourcesRunOn: 'gateway' | 'worker';
  dispatcher: Dispatcher;
  sharedCache?: SharedCache;
  counter?: SharedCounter;
  /** Takes on a new config, or throws and keeps the old one. */
  configure(config: Config): void | Promise<void>;
  /** Answers at once, from what is known. Absent in embedded mode. */
  status?: () => TeamStatus;
  close(): Promise<void>;
}
