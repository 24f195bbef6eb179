import { invalidParams, messageOf } from '@hintgate/protocol';
import { MYSQL, POSTGRES } from '@hintgate/sql/dialects';
import { z } from 'zod';
import type { SourceKind } from '../kind';
import { addressOf, tlsOptions, type ServerDialect } from './address';
import type { Engine, EngineContext } from './engine';
import { Server } from './server';
import { serverSettings, type ServerSettings } from './settings';
import { serverSource } from './source';

const DIALECTS = { postgres: POSTGRES, mysql: MYSQL };

export function serverKind(
  dialect: ServerDialect,
  loadEngine: (context: EngineContext) => Promise<Engine>,
): SourceKind<ServerSettings> {
  return {
    settings: serverSettings.extend({ type: z.literal(dialect) }),
    describe(settings) {
      const { host, port, database } = addressOf(settings);
      return {
        role: 'database',
        description: `The ${DIALECTS[dialect].title} database ${database}.`,
        location: [dialect, host, port, database],
        concurrency: 10,
        versioned: true,
        dialect: DIALECTS[dialect],
        hide: settings.hide,
        unmask: settings.unmask,
      };
    },
    async open(settings, { folder, info, log }) {
      const address = addressOf(settings);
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
