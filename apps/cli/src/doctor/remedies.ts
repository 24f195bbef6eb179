import { messageOf, type HintgateError } from '@hintgate/protocol';
import type { Config } from '@hintgate/runtime/config/load';

const withRemedy = (cause: string, remedy: string | undefined): string =>
  remedy ? `${cause.replace(/\.$/, '')}. ${remedy}` : cause;

/** Errors are written for callers, who cannot mend a source. The reader of `doctor` can. */
const SOURCE_REMEDIES: Record<string, string> = {
  source_unavailable: 'Start it, or correct its url.',
  source_timeout: 'Check that it is well, or raise its timeout_ms.',
  source_failed: 'Check its settings, and its own code or log.',
};

export function sourceFailure(error: unknown): string {
  return withRemedy(messageOf(error), SOURCE_REMEDIES[(error as HintgateError).reason]);
}

/** By the driver's code, which an error either has or quotes. */
const STORE_REMEDIES: [RegExp, string][] = [
  [/\(28...\)/, 'PostgreSQL refused the user or password under "store".'],
  [/\(3D000\)/, 'Create the database that "store" names.'],
  [/\(SQLITE_BUSY/, 'Another program holds store.db locked. Close it.'],
  [
    /\(SQLITE_(?:CORRUPT|NOTADB)/,
    'store.db is damaged. Move it out of the data folder, and run "hintgate restore" if you have a backup.',
  ],
];

export function storeFailure(error: unknown, { store, dataDir }: Config): string {
  const cause = messageOf(error).replace(/ Run "hintgate doctor".*/, '');
  if (['store_schema', 'invalid_url'].includes((error as HintgateError).reason)) return cause;
  const usual = store
    ? 'Check that PostgreSQL runs at the URL under "store", and that its role may create tables.'
    : `Check that you may write to the folder ${dataDir}, or choose another with --data-dir.`;
  const coded = `(${(error as NodeJS.ErrnoException).code}) ${cause}`;
  return withRemedy(cause, STORE_REMEDIES.find(([code]) => code.test(coded))?.[1] ?? usual);
}

const ACL_REMEDY = 'Give its user the ACL "~* &* +@all -@dangerous".';

const REDIS_REMEDIES: [RegExp, string][] = [
  [/WRONGPASS|NOAUTH/, 'Correct the user and password under "redis".'],
  [
    /certificate|altnames/i,
    'Set redis_tls.ca to the authority that signed its certificate, and use the host name that is in it.',
  ],
  [
    /ECONN|ENOTFOUND|EAI_|refused|closed|timed? ?out/i,
    'Start it, or correct the host and port under "redis". TLS needs rediss://.',
  ],
];

export function redisFailure(cause: string): string {
  return withRemedy(cause, REDIS_REMEDIES.find(([sign]) => sign.test(cause))?.[1] ?? ACL_REMEDY);
}
