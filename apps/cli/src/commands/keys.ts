import type { KeyListing } from '@hintgate/access/manage-keys';
import { Command } from 'commander';
import { command, parsePath, type CommonOptions } from '../command';

interface CreateOptions extends CommonOptions {
  sources?: string[];
  providers?: string[];
  rateLimit?: string;
  ifNone?: boolean;
  out?: string;
}

const LEVELS = 'none, read or write (default: write)';

/** Takes "a,b", and the option given twice. */
const list = (text: string, before: string[] = []): string[] => [
  ...before,
  ...text.split(',').flatMap((name) => name.trim() || []),
];

/** Only a warning, since a gateway may have another config, or sources on its command line. */
function warnOfUnknown(setting: string, granted: string[] = [], configured: unknown): void {
  const names = Object.keys(configured ?? {});
  if (names.length === 0) return;
  for (const name of granted.filter((one) => !one.includes('*') && !names.includes(one)))
    console.error(`The config's ${setting} have no "${name}". They are: ${names.join(', ')}.`);
}

const create = command('create', 'Make a key and print it. Only its hash is stored.')
  .argument('<name>', 'who will use it, as the audit log will say')
  .option('--tenant <name>', 'whose chains, documents and history it shares (default: default)')
  .option('--sources <patterns>', 'the sources that it may read, with commas (default: all)', list)
  .option('--scopes <patterns>', 'the scopes that it may use, with commas (default: all)', list)
  .option('--providers <patterns>', 'the model providers that it may call (default: none)', list)
  .option('--readonly', 'it may read chains and documents, but not write them')
  .option('--chains <access>', LEVELS)
  .option('--documents <access>', LEVELS)
  .option('--admin', "it may also unlock chain objects and read its tenant's audit log")
  .option('--rate-limit <rate>', 'such as 600/min')
  .option('--if-none', 'do nothing if a key was ever made in this store')
  .option(
    '--out <file>',
    'write the key to a file that only you can read, and do not print it',
    parsePath,
  )
  .action(async (name: string, options: CreateOptions) => {
    const { config, dataDir, rateLimit, ifNone, out, ...grants } = options;
    const { withStore } = await import('@hintgate/runtime/with-store');
    const { createKey } = await import('@hintgate/access/manage-keys');
    const key = await withStore({ config, dataDir }, (store, { written }) => {
      for (const setting of ['sources', 'providers'] as const)
        warnOfUnknown(setting, grants[setting], written.settings[setting]);
      return createKey(store, { name, ...grants, rate_limit: rateLimit }, { ifNone, out });
    });
    if (key === undefined) return console.error('A key was made before, so none was made now.');
    if (out !== undefined) return console.error(`The key "${name}" is in ${out}.`);
    console.log(key);
    console.error('Keep it: it cannot be shown again. Send it as "Authorization: Bearer KEY".');
  });

function table(keys: KeyListing[]): string {
  const head =
    'NAME STATUS TENANT SOURCES SCOPES PROVIDERS CHAINS DOCUMENTS ADMIN RATE CREATED'.split(' ');
  const rows = keys.map((key) =>
    [
      key.name,
      key.status,
      key.tenant,
      key.sources.join(),
      key.scopes.join(),
      key.providers.join(),
      key.chains,
      key.documents,
      key.admin ? 'yes' : 'no',
      key.rate_limit,
      key.created_at?.slice(0, 10),
    ].map((cell) => cell || '-'),
  );
  const lines = [head, ...rows];
  const widths = head.map((_, at) => Math.max(...lines.map((row) => row[at]?.length ?? 0)));
  return lines
    .map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  '))
    .map((line) => line.trimEnd())
    .join('\n');
}

const show = command('list', 'List the keys of the store and of the config, without their secrets.')
  .option('--json', 'print JSON')
  .action(async (options: CommonOptions & { json?: boolean }) => {
    const { withStore } = await import('@hintgate/runtime/with-store');
    const { listKeys } = await import('@hintgate/access/manage-keys');
    const found = await withStore({ ...options, only: ['store', 'keys'] }, listKeys);
    if (options.json) console.log(JSON.stringify(found, null, 2));
    else if (found.length > 0) console.log(table(found));
    else console.log('There are no keys. "hintgate keys create NAME" makes one.');
  });

const revoke = command('revoke', 'Stop a key from working, on every gateway within a second.')
  .argument('<name>')
  .action(async (name: string, options: CommonOptions) => {
    const { withStore } = await import('@hintgate/runtime/with-store');
    const { revokeKey } = await import('@hintgate/access/manage-keys');
    await withStore(options, (store) => revokeKey(store, name));
    console.log(`The key "${name}" is revoked.`);
  });

const reset = command(
  'reset',
  'Forget all keys once they are revoked, so that a gateway can start without any again.',
).action(async (options: CommonOptions) => {
  const { withStore } = await import('@hintgate/runtime/with-store');
  const { forgetRevokedKeys } = await import('@hintgate/access/manage-keys');
  await withStore(options, forgetRevokedKeys);
  console.log('The store has no keys. Running gateways ask for one until they are restarted.');
});

export const keys = new Command('keys')
  .description('Create, list and revoke API keys.')
  .addCommand(create)
  .addCommand(show)
  .addCommand(revoke)
  .addCommand(reset);
