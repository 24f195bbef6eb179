import { existsSync } from 'node:fs';
import { pathFrom } from '@hintgate/connect/home';
import { mayHoldPassword } from '@hintgate/connect/url';
import { Command, InvalidArgumentError, Option, type OutputConfiguration } from 'commander';

/** The options that every command takes. */
export interface CommonOptions {
  config?: string;
  dataDir?: string;
}

export const SOURCE_HELP =
  'a database file, a data file such as CSV or Excel, a folder of documents, or a postgres:// or mysql:// URL';

/** Errors quote the argument at fault, which may be a connection string out of place. */
export function withoutConnectionStrings(message: string): string {
  const values = process.argv.map((argument) => argument.replace(/^--[\w-]+=/, ''));
  // An error may quote only the start of an argument, or one word of it.
  const pieces = values
    .filter(mayHoldPassword)
    .flatMap((value) => [value, ...value.split(/\s+/).filter(mayHoldPassword)]);
  return pieces
    .reduce((text, secret) => text.replaceAll(secret, '<connection string>'), message)
    .replace(/(:\/\/[^\s:/@]*:)[^\s@"]*@/g, '$1…@');
}

export const errorOutput: OutputConfiguration = {
  outputError: (message, write) => write(withoutConnectionStrings(message)),
};

/** An argument that names a file or folder. */
export function parsePath(text: string): string {
  if (text.includes('://') && !existsSync(text))
    throw new InvalidArgumentError('It takes a path. A database is given as a SOURCE.');
  return text.startsWith('~') ? pathFrom('.', text) : text;
}

/** An action imports what it needs when it runs, so that --help and other commands start quickly. */
export function command(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .configureOutput(errorOutput)
    .addOption(
      new Option(
        '-c, --config <file>',
        'the config file (default: ./hintgate.yaml, if there is one)',
      )
        .env('HINTGATE_CONFIG')
        .argParser(parsePath),
    )
    .addOption(
      new Option('--data-dir <folder>', "where the store is kept (default: the user's data folder)")
        .env('HINTGATE_DATA_DIR')
        .argParser(parsePath),
    );
}

export const metricsKeyOption = (description: string): Option =>
  new Option('--metrics-key-file <file>', description)
    .env('HINTGATE_METRICS_KEY_FILE')
    .argParser(parsePath);

export function parseTokens(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is 0 to 65535.');
  return Number(text);
}
