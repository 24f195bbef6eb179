import { Command } from 'commander';
import type * as Actions from '../upkeep/knowledge-actions';
import { databaseCommand } from './database-command';

const subcommand = (name: string, action: keyof typeof Actions, description: string): Command =>
  databaseCommand(name, description, async (options, ids) =>
    (await import('../upkeep/knowledge-actions'))[action](options, ids),
  );

export const knowledge = new Command('knowledge')
  .description('Review and export the knowledge that agents and programs have stored.')
  .addCommand(
    subcommand('list', 'list', 'Print stored entries and proposals, oldest first.')
      .option('--proposed', 'only those that wait for review')
      .option('--scope <id>', "only this scope's proposals")
      .option('--json', 'print JSON'),
  )
  .addCommand(
    subcommand('accept', 'accept', 'Accept proposals for the whole tenant.').argument('<id...>'),
  )
  .addCommand(
    subcommand('delete', 'remove', 'Delete entries or proposals.')
      .alias('reject')
      .argument('<id...>'),
  )
  .addCommand(
    subcommand('export', 'exportFile', 'Print what has been accepted as a knowledge file.').option(
      '--database <id>',
      'a database that has moved, by the id that doctor gives',
    ),
  );
