import type { Logger } from '@hintgate/protocol';
import { checkSource } from '@hintgate/sources/describe';
import { SourceHost } from '@hintgate/sources/host';
import type { Backend } from './backend';

/** Sources are read in this process, and nothing is shared. */
export function embeddedBackend(log: Logger): Backend {
  const host = new SourceHost(log);
  return {
    sourcesRunOn: 'gateway',
    dispatcher: host,
    configure({ sources, folder }) {
      sources.forEach(checkSource);
      host.configure(sources, folder);
    },
    close: () => host.close(),
  };
}
