#!/usr/bin/env node
// Nest's decorators need this first, and the bundler keeps no order among its chunks.
import 'reflect-metadata';
import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { errorOutput, withoutConnectionStrings } from './command';
import { COMMANDS } from './commands/all';
import { tuneHeap } from './heap';

const USAGE = '(add --help for usage)';

tuneHeap();

const program = new Command('hintgate')
  .description(description)
  .version(version)
  .configureOutput(errorOutput)
  .showHelpAfterError(USAGE);

for (const command of COMMANDS)
  program.addCommand(command.configureOutput(errorOutput).showHelpAfterError(USAGE));

try {
  await program.parseAsync();
} catch (error) {
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  // Only an error that nobody foresaw comes with its stack.
  const foreseen = name === 'HintgateError' || code !== undefined;
  const text = withoutConnectionStrings(foreseen ? message : String(stack));
  process.stderr.write(`hintgate: ${text}\n`, () => process.exit(1));
}
