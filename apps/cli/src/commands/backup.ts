import type { UpkeepOptions } from '../backup/upkeep';
import { command, parsePath } from '../command';

const datedName = (): string =>
  `hintgate-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.backup`;

export const backup = command(
  'backup',
  'Write chains, documents, knowledge, keys, history and the audit log to one file. Gateways may keep serving.',
)
  .argument('[file]', 'the file to write (default: hintgate-TIME.backup)', parsePath)
  .option('--force', 'replace the file if it exists')
  .action(async (file: string | undefined, options: UpkeepOptions) => {
    const { backUpTo } = await import('../backup/upkeep');
    console.log(await backUpTo(file ?? datedName(), options));
  });

export const restore = command('restore', 'Fill the store from a backup, in full or not at all.')
  .argument('<file>', 'a file from "hintgate backup"', parsePath)
  .option('--force', 'replace what the store holds')
  .action(async (file: string, options: UpkeepOptions) => {
    const { restoreFrom } = await import('../backup/upkeep');
    console.log(await restoreFrom(file, options));
  });
