import { mayHoldPassword } from '@hintgate/connect/url';
import { InvalidArgumentError, type Command } from 'commander';
import { slipIn } from '../ask/ask-arguments';
import { command, parseTokens, SOURCE_HELP, type CommonOptions } from '../command';
import { tuneForShortRun } from '../heap';
import { claimStdout, exitAfterOutput } from '../stdout';

interface AskOptions extends CommonOptions {
  hint?: string[];
  table?: string[];
  param?: string[];
  source?: string;
  scope?: string;
  skill?: string;
  maxTokens?: number;
  json?: boolean;
  explain?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function collectParam(value: string, earlier?: string[]): string[] {
  if (value.indexOf('=') < 1) throw new InvalidArgumentError('Write it as name=value.');
  return collect(value, earlier);
}

function parseSourceName(value: string): string {
  if (!mayHoldPassword(value)) return value;
  throw new InvalidArgumentError("It takes a source's name. Give a URL after the question.");
}

function paramsOf(question: string, options: AskOptions): Record<string, unknown> {
  const pairs = (options.param ?? []).map((pair) => pair.split(/=(.*)/s, 2));
  const named = {
    question,
    context_hint: options.hint,
    table_name: options.table,
    source: options.source,
    scope_id: options.scope,
    skill: options.skill,
    max_tokens: options.maxTokens,
    explain: options.explain,
    format: options.json ? 'json' : 'text',
  };
  return Object.fromEntries([
    ...Object.entries(named).filter(([, value]) => value !== undefined),
    ...pairs,
  ]);
}

export const ask = command('ask', 'Print the context for one question. No server is needed.')
  .argument('<question>', 'what you want to know, in quotes')
  .argument('[source...]', SOURCE_HELP)
  .option('--hint <hints>', 'such as schema+sample_data (default: the useful ones)', collect)
  .option('--table <name>', 'a table to focus on; may be repeated', collect)
  .option('--source <name>', 'which database (default: all)', parseSourceName)
  .option('--scope <id>', 'the scope of history and documents')
  .option('--skill <name>', "print this skill's filled-in prompt")
  .option('--param <name=value>', "any other param, or a hint's own; may be repeated", collectParam)
  .option('--max-tokens <count>', 'the budget (default: 4000)', parseTokens)
  .option('--json', 'print the whole result as JSON')
  .option('--explain', 'add the plan, with timings and token counts')
  .addHelpText(
    'after',
    `
Example:
  hintgate ask "Which customers spent the most?" shop.db

It exits with 1 if the request fails, or if a hint does and no other has anything to show.`,
  )
  .action(async (question: string, sources: string[], options: AskOptions, self: Command) => {
    const slip = slipIn(question, sources);
    if (slip) self.error(`error: ${slip}`);
    tuneForShortRun();
    const write = claimStdout();
    const { askOnce } = await import('../ask/ask');
    const { config, dataDir } = options;
    const answer = await askOnce({ config, dataDir, sources }, paramsOf(question, options));
    write(`${answer.text}\n`);
    exitAfterOutput(write, answer.failed ? 1 : 0);
  });
