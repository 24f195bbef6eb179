import { Command } from 'commander';
import { parsePath } from '../command';
import type * as Actions from '../upkeep/history-actions';
import { databaseCommand } from './database-command';

const subcommand = (name: string, action: keyof typeof Actions, description: string): Command =>
  databaseCommand(name, description, async (options, argument) =>
    (await import('../upkeep/history-actions'))[action](options, argument),
  ).option('--scope <id>', 'the scope that holds the history', 'default');

export const history = new Command('history')
  .description("Import, list, verify and delete a scope's past queries.")
  .addCommand(
    subcommand(
      'import',
      'importQueries',
      "Add the queries of SQL files or, given none, those in pg_stat_statements or MySQL's digests.",
    )
      .argument(
        '[file...]',
        'a file of SQL, a folder of .sql files, or - for standard input',
        (text, before?: string[]) => [...(before ?? []), parsePath(text)],
      )
      .option(
        '--keep-literals',
        'mask only the values that look sensitive, as for queries that callers run',
      ),
  )
  .addCommand(
    subcommand('list', 'list', 'Print past queries with their ids, newest first.').option(
      '--json',
      'print JSON',
    ),
  )
  .addCommand(
    subcommand('verify', 'verify', 'Store a past query as a verified one, for the whole tenant.')
      .argument('<id>')
      .option('--question <text>', 'what it answers (default: the question that it ran with)'),
  )
  .addCommand(
    subcommand('delete', 'remove', 'Delete past queries.')
      .argument('[id...]')
      .option('--all', "empty the scope's history"),
  );
