import { loadConfig, type ConfigOptions } from './config/load';
import { startGateway, type Gateway, type GatewayOptions } from './gateway';
import { createLogger } from './log';

/** A gateway from a command's options. One that prints an answer logs at `warn`. */
export async function openGateway(
  options: ConfigOptions & GatewayOptions,
  logLevel?: string,
): Promise<Gateway> {
  return startGateway(await loadConfig(options), createLogger(logLevel), options);
}
