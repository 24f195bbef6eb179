import { Help, type Command, type Option } from 'commander';
import { command } from '../../../apps/cli/src/command';
import { COMMANDS } from '../../../apps/cli/src/commands/all';
import { code, page, plain, table } from '../markdown';

const COMMON = command('any', '').options;
const HEAD = ['takes', 'meaning'];
const help = new Help();

const optionRow = (option: Option) => [code(option.flags), plain(help.optionDescription(option))];

function sections(current: Command, path: string): string[] {
  const name = `${path} ${current.name()}`;
  if (current.commands.length > 0)
    return current.commands.flatMap((child) => sections(child, name));
  const rows = [
    ...current.registeredArguments
      .filter(({ description }) => description)
      .map((argument) => [code(argument.name()), plain(argument.description)]),
    ...current.options
      .filter(({ long }) => !COMMON.some((common) => common.long === long))
      .map(optionRow),
  ];
  return [
    `## ${code(`${name} ${current.usage().replace('[options]', '').trim()}`.trim())}`,
    [current.description(), ...current.aliases().map((alias) => `Also ${code(alias)}.`)].join(' '),
    rows.length > 0 ? table(HEAD, rows) : '',
  ];
}

export const commandLinePage = () =>
  page('The command line', [
    'A command exits with 0, or with 1 if it fails. Answers go to standard output, and logs to standard error. Every command takes these options:',
    table(HEAD, COMMON.map(optionRow)),
    ...COMMANDS.flatMap((each) => sections(each, 'hintgate')),
  ]);
