#!/usr/bin/env node
// Nest's decorators need this first, and the bundler keeps no order among its chunks.
import 'reflect-metadata';
import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { errorOutput, withoutConnectionStrings } from './command';
import { ask } from './commands/ask';
import { backup, restore } from './commands/backup';
import { chain } from './commands/chain';
import { doctor } from './commands/doctor';
import { evaluate } from './commands/eval';
import { history } from './commands/history';
import { init } from './commands/init';
import { keys } from './commands/keys';
import { knowledge } from './commands/knowledge';
import { serve } from './commands/serve';
import { stdio } from './commands/stdio';
import { worker } from './commands/worker';
import { tuneHeap } from './heap';

const USAGE = '(add --help for usage)';

tuneHeap();

const program = new Command('hintgate')
  .description(description)
  .version(version)
  .configureOutput(errorOutput)
  .showHelpAfterError(USAGE);

for (const command of [
  serve,
  worker,
  stdio,
  ask,
  init,
  doctor,
  keys,
  knowledge,
  history,
  evaluate,
  chain,
  backup,
  restore,
])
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
