import { followRestores } from './follow-restores';
import { loadConfig, type Config, type ConfigOptions } from './config/load';
import { startGateway, type Gateway } from './gateway';
import { createLogger } from './log';

/** A gateway from a command's options. One that prints an answer logs at `warn`. */
export async function openGateway(options: ConfigOptions, logLevel?: string): Promise<Gateway> {
  const log = createLogger(logLevel);
  const start = (config: Config): Promise<Gateway> => startGateway(config, log);
  return followRestores(await start(await loadConfig(options)), start);
}
