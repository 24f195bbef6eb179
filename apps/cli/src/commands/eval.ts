import { InvalidArgumentError } from 'commander';
import { parsePath, parseTokens } from '../command';
import type { ScoreOptions } from '../eval/score';
import { databaseCommand } from './database-command';

function parsePercent(text: string): number {
  const percent = /^\d+(?:\.\d+)?%?$/.test(text) ? parseFloat(text) : NaN;
  // 0.9 is likelier to mean 90% than a floor that nothing falls below.
  if (percent === 0 || (percent > 1 && percent <= 100)) return percent;
  throw new InvalidArgumentError('Give a percentage above 1, such as 90.');
}

export const evaluate = databaseCommand(
  'eval',
  'Score the context for your own questions, and say what would mend each miss.',
  async (options: ScoreOptions, file: string, source?: string) =>
    (await import('../eval/score')).score({ ...options, source: source ?? options.source }, file),
)
  .argument(
    '<file>',
    'lines of {"question": "...", "sql": "SELECT ..."}, or - for standard input',
    parsePath,
  )
  .argument('[source]', 'the same as --source')
  .option('--scope <id>', 'the scope whose history and proposals count', 'default')
  .option('--max-tokens <count>', 'the budget (default: 4000)', parseTokens)
  .option(
    '--min-enough <percent>',
    'exit with 1 if fewer replies show all that the SQL reads',
    parsePercent,
  )
  .option(
    '--min-top10 <percent>',
    'exit with 1 if fewer have its tables among their first ten',
    parsePercent,
  )
  .option('--json', 'print JSON, with every question');
