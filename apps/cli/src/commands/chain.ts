import { Command, InvalidArgumentError, Option } from 'commander';
import { command, parsePath, type CommonOptions } from '../command';
import type * as Actions from './chain-actions';

const FORMATS = ['context', 'openai', 'openai-responses', 'anthropic', 'gemini', 'ai-sdk'];

const formatOption = (description: string, ...more: string[]): Option =>
  new Option('-f, --format <format>', description)
    .choices([...FORMATS, ...more])
    .default('context');

function tokenCount(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number in digits alone, such as 16000.');
}

function subcommand(name: keyof typeof Actions.actions, description: string): Command {
  return command(name, description)
    .option('--scope <id>', 'the scope that holds the chain', 'default')
    .option('--tenant <name>', 'the tenant that the scope belongs to', 'default')
    .showHelpAfterError('(add --help for usage)')
    .action(async function () {
      const { withChains } = await import('../chain/chains-local');
      const { actions } = await import('./chain-actions');
      const options = this.opts<CommonOptions & Actions.ChainOptions>();
      await withChains(options, (call) =>
        actions[name](call, options, (this.processedArgs[0] as string | undefined) ?? ''),
      );
    });
}

export const chain = new Command('chain')
  .description('List, show, import and export chains. The gateway need not be running.')
  .addCommand(subcommand('list', "List a scope's chains, newest first."))
  .addCommand(
    subcommand('show', "Print a chain's objects, root first.")
      .argument('<chain>', "the chain's id")
      .option('--to <id>', 'stop at this object, which may be on any branch')
      .option('--tree', "print the branches of the chain's family instead"),
  )
  .addCommand(
    subcommand('import', 'Make a chain from each conversation in a JSON or JSON Lines file.')
      .argument('<file>', 'the file, or - for standard input', parsePath)
      .addOption(formatOption('the format of its messages'))
      .option('--chain <id>', "the chain's id (default: the one in the file, or the file's name)")
      .option('--model <name>', 'the model that produced the assistant messages'),
  )
  .addCommand(
    subcommand('export', 'Print a chain as JSON that import reads, or as Markdown.')
      .argument('<chain>', "the chain's id")
      .addOption(
        formatOption(
          "context keeps everything; a provider's format gives one model's view, and markdown the same as text to paste",
          'markdown',
        ),
      )
      .option('--model <name>', 'whose view it is')
      .option('--max-tokens <count>', 'compact that view to a window of this size', tokenCount),
  );
