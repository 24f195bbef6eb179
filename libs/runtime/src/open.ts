import { configError, loadConfig, type ConfigOptions } from './config/load';
import { embeddedBackend } from './embedded';
import type { Gateway, GatewayOptions } from './gateway';
import { createLogger } from './log';

/** A gateway from a command's options. One that prints an answer logs at `warn`. */
export async function openGateway(
  options: ConfigOptions & Pick<GatewayOptions, 'metrics'>,
  logLevel?: string,
): Promise<Gateway> {
  const config = await loadConfig(options);
  const log = createLogger(logLevel);
  // Readers start and servers are logged in to while the rest of the gateway is being loaded.
  const backend = config.redis ? undefined : embeddedBackend(log);
  try {
    await backend?.configure(config);
  } catch (error) {
    throw configError(config.file, error);
  }
  const { startGateway } = await import('./gateway');
  return startGateway(config, log, { ...options, backend });
}
