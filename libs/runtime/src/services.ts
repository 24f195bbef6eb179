import type { Logger } from '@hintgate/protocol';
import type { Store } from '@hintgate/store/connection';
import type { Backend } from './backend';
import type { Config } from './config/load';

/** What each feature of a gateway is built from. */
export interface Services {
  /** As it was at start-up. Features that follow changes have a `configure`. */
  config: Config;
  store: Store;
  backend: Backend;
  log: Logger;
}
