import type { Logger } from '@hintgate/protocol';
import type { Store } from '@hintgate/store/connection';
import type { Backend } from '../backend';
import type { Config } from '../config/load';

export function teamBackend(_config: Config, _store: Store, _log: Logger): Promise<Backend> {
  return Promise.reject(new Error('Team mode is not built yet.'));
}
