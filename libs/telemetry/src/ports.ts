import type { Engine } from '@hintgate/engine/engine';
import type { Indexing, Logger, TeamStatus } from '@hintgate/protocol';
import type { Store } from '@hintgate/store/connection';

/** The parts of a gateway that telemetry reads. A restore replaces them, so each is asked for anew. */
export interface TelemetryPorts {
  engine: () => Engine;
  store: () => Store;
  /** The state of Redis and the workers. There is none in embedded mode. */
  teamStatus: () => TeamStatus | undefined;
  indexing: (tenant: string) => Promise<Indexing[]>;
  log: Logger;
}
