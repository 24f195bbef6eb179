import { invalidParams, messageOf, type Dialect } from '@hintgate/protocol';
import { z } from 'zod';
import type { SourceKind } from '../kind';
import { addressOf, tlsOptions, type UrlRules } from './address';
import type { Engine, EngineContext } from './engine';
import { Server } from './server';
import { serverSettings, type ServerSettings } from './settings';
import { serverSource } from './source';

export interface ServerProduct {
  /** A source's `type` in the config. */
  type: string;
  dialect: Dialect;
  urls: UrlRules;
  /** Imports the driver, which only a process that opens such a source needs. */
  loadEngine: (context: EngineContext) => Promise<Engine>;
}

/** The kind of source for a database that is reached over connections. */
export function serverKind({
  type,
  dialect,
  urls,
  loadEngine,
}: ServerProduct): SourceKind<ServerSettings> {
  return {
    settings: serverSettings.extend({ type: z.literal(type) }),
    schemes: urls.schemes,
    describe(settings) {
      const { host, port, database } = addressOf(settings, urls);
      return {
        role: 'database',
        description: `The ${dialect.title} database ${database}.`,
        location: [type, host, port, database],
        concurrency: 10,
        versioned: true,
        dialect,
        hide: settings.hide,
        unmask: settings.unmask,
      };
    },
    async open(settings, { folder, info, log }) {
      const address = addressOf(settings, urls);
      try {
        if (address.tls) tlsOptions(address.tls, folder);
      } catch (error) {
        const cause = `A TLS file of source "${info.name}" cannot be read: ${messageOf(error)}.`;
        throw invalidParams('invalid_tls_file', `${cause} Correct its path.`);
      }
      const engine = await loadEngine({ address, folder, timeoutMs: settings.timeout_ms });
      return serverSource(
        new Server(info.name, address, engine, settings.timeout_ms),
        settings,
        log,
      );
    },
  };
}
