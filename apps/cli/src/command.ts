import { Command, InvalidArgumentError, Option } from 'commander';

/** The options that every command takes. */
export interface CommonOptions {
  config?: string;
  dataDir?: string;
}

export const SOURCE_HELP = 'a SQLite file, a folder of documents, or a postgres:// or mysql:// URL';

/** An action imports what it needs when it runs, so that --help and other commands start quickly. */
export function command(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .addOption(
      new Option(
        '-c, --config <file>',
        'the config file (default: ./hintgate.yaml, if there is one)',
      ).env('HINTGATE_CONFIG'),
    )
    .addOption(
      new Option(
        '--data-dir <folder>',
        "where the store is kept (default: the user's data folder)",
      ).env('HINTGATE_DATA_DIR'),
    );
}

export const metricsKeyOption = (description: string): Option =>
  new Option('--metrics-key-file <file>', description).env('HINTGATE_METRICS_KEY_FILE');

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is 0 to 65535.');
  return Number(text);
}
