import type { Command } from 'commander';
import { command, type CommonOptions } from '../command';
import { claimStdout, exitAfterOutput, printable } from '../stdout';

export interface DatabaseOptions extends CommonOptions {
  source?: string;
  tenant: string;
}

/** What a command prints, and whether it then exits with 1. */
export interface Outcome {
  text: string;
  failed?: boolean;
}

/** A command about one database. `run` gets its options and then its arguments. */
export function databaseCommand(
  name: string,
  description: string,
  run: (options: never, ...args: never[]) => Promise<Outcome>,
): Command {
  return command(name, description)
    .option(
      '--source <database>',
      'its name in the config, its file or its URL (default: the only one)',
    )
    .option('--tenant <name>', 'whose knowledge and history to use', 'default')
    .showHelpAfterError('(add --help for usage)')
    .action(async function () {
      const write = claimStdout();
      const { text, failed } = await run(this.opts() as never, ...(this.processedArgs as never[]));
      write(`${printable(text)}\n`);
      exitAfterOutput(write, failed ? 1 : 0);
    });
}
