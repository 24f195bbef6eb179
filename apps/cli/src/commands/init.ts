import type { InitOptions } from '../init/init';
import { command, SOURCE_HELP } from '../command';

export const init = command(
  'init',
  'Write a commented config, and print the line for each MCP client.',
)
  .argument('[source...]', SOURCE_HELP)
  .option('--keep-password', "write a URL's password into the file, which only you may then read")
  .option('--snippets', 'write nothing, and print the lines for the config that exists')
  .addHelpText(
    'after',
    `
Example:
  hintgate init shop.db ./docs

It never overwrites a file. A URL with a password becomes an environment variable.`,
  )
  .action(async (sources: string[], options: InitOptions) => {
    const { initConfig } = await import('../init/init');
    process.stdout.write(`${await initConfig({ ...options, sources })}\n`);
  });
