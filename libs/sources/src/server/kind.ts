import type { Address } from '@hintgate/connect/address';
import { tlsOptions } from '@hintgate/connect/tls';
import type { Dialect } from '@hintgate/protocol';
import * as z from 'zod';
import type { SourceKind } from '../kind';
import type { Engine, EngineContext } from './engine';
import { Server } from './server';
import { serverSettings, type ServerSettings } from './settings';
import { serverSource } from './source';

export interface ServerProduct<OwnAddress extends Address> {
  /** A source's `type` in the config. */
  type: string;
  dialect: Dialect;
  schemes: string[];
  addressOf: (settings: ServerSettings) => OwnAddress;
  /** Imports the driver, which only a process that opens such a source needs. */
  loadEngine: (context: EngineContext<OwnAddress>) => Promise<Engine>;
}

/** The kind of source for a database that is reached over connections. */
export function serverKind<OwnAddress extends Address>({
  type,
  dialect,
  schemes,
  addressOf,
  loadEngine,
}: ServerProduct<OwnAddress>): SourceKind<ServerSettings> {
  return {
    settings: serverSettings.extend({ type: z.literal(type) }),
    schemes,
    describe(settings) {
      const { endpoints, database, schema } = addressOf(settings);
      const [{ host, port }] = endpoints;
      return {
        role: 'database',
        description: database
          ? `The ${dialect.title} database ${database}.`
          : `The databases of a ${dialect.title} server.`,
        // In another schema, the same statement reads other tables.
        location: [type, host, port, database, ...(schema ? [schema] : [])],
        concurrency: 10,
        versioned: true,
        dialect,
        hide: settings.hide,
        unmask: settings.unmask,
        knowledge: settings.knowledge,
      };
    },
    async open(settings, { folder, info, log }) {
      const address = addressOf(settings);
      // A missing file is reported now, and not at the first login.
      if (address.tls.use !== 'disable') tlsOptions(address.tls, folder);
      const engine = await loadEngine({ address, folder, timeoutMs: settings.timeout_ms });
      return serverSource(
        new Server(info.name, address, engine, settings.timeout_ms),
        settings,
        log,
      );
    },
  };
}
