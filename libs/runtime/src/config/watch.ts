import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { endsWithin, messageOf, steadyNow, type Logger } from '@hintgate/protocol';
import { readConfigFile, stampOf, type ConfigFile } from './file';
import { configError, configFrom, type Config } from './load';
import { withdrawalsOf, type Withdrawals } from './withdrawals';

const POLL_MS = 250;
/** A file that is being written must rest this long, or half of it could pass for the whole. */
const SETTLE_MS = 150;
const RETRY_MS = 1000;
/** A module's own code runs as it loads, and must not hold up a withdrawal for ever. */
const LOAD_MS = 3000;
const FIXED_AT_START = [
  'redis',
  'redis_tls',
  'redis_cache',
  'redis_cache_mb',
  'store',
  'cache_mb',
  'embeddings',
] as const;

/** Anyone may read this, so the cause is left to the log. */
const NOT_APPLIED =
  'The config file cannot be applied. The log says why, as does "hintgate doctor".';

export interface ConfigTarget {
  /** Whether callers must present a key or a token. */
  isKeyed(): boolean;
  /** Takes on a valid config, or throws and keeps the old one. */
  apply(config: Config): void | Promise<void>;
  /** Takes away what an edit withdraws, when the edit as a whole cannot be applied. */
  withdraw(withdrawals: Withdrawals): void | Promise<void>;
}

export interface ConfigWatcher {
  problems(): string[];
  close(): void;
}

type Reload = { state: 'applied' } | { state: 'failed'; error: string; retryAt: number };

/** A module's code is as much a part of the config as the file that names it. */
function modulesOf({ sources }: Config): string[] {
  return sources.flatMap(({ settings }) => (settings.type === 'module' && settings.path) || []);
}

const stampsOf = async (paths: string[]): Promise<string> =>
  (await Promise.all(paths.map(stampOf))).join();

/** Follows the config file by polling, since editors and orchestrators replace it with another. */
export function watchConfig(first: Config, log: Logger, target: ConfigTarget): ConfigWatcher {
  let applied = first;
  let last: Reload = { state: 'applied' };
  let closed = false;

  async function apply(written: ConfigFile): Promise<void> {
    const loading = configFrom(written, first.options);
    if (!(await endsWithin(LOAD_MS, loading)))
      throw configError(first.file, `a module did not load within ${LOAD_MS / 1000} s.`);
    const config = await loading;
    if (closed) return;
    await target.apply(config);
    applied = config;
    last = { state: 'applied' };
    log.info({ file: first.file }, 'The config was reloaded');
    const settings = FIXED_AT_START.filter((key) => !isDeepStrictEqual(config[key], first[key]));
    if (settings.length > 0) log.warn({ settings }, 'These settings change at the next start');
  }

  async function withdraw(written: ConfigFile, error: string, isNewEdit: boolean): Promise<void> {
    const isRepeat = !isNewEdit && last.state === 'failed' && last.error === error;
    last = { state: 'failed', error, retryAt: steadyNow() + RETRY_MS };
    if (isRepeat || closed) return;
    // A file that is not there says nothing about access, and may be back in a moment.
    if (written.stamp === undefined)
      return log.error(
        { error },
        'The config file cannot be found, so the settings stay as they are',
      );
    const withdrawals = withdrawalsOf(written, applied, target.isKeyed());
    await target.withdraw(withdrawals);
    const { keys, jwt, sources, providers } = withdrawals.config;
    const stopped = {
      keys: applied.keys
        .map(({ name }) => name)
        .filter((name) => !keys.some((key) => key.name === name)),
      tokens: applied.jwt !== undefined && jwt === undefined,
      sources: applied.sources.filter((it) => !sources.includes(it)).map(({ info }) => info.name),
      providers: Object.keys(applied.providers).filter((name) => !providers[name]),
    };
    log.error(
      { error, stopped },
      'The new config is broken, so the old one stays, less the access that the edit withdraws',
    );
  }

  async function follow(file: string): Promise<void> {
    let modules = modulesOf(first);
    let seen = { file: first.written.stamp, modules: await stampsOf(modules) };
    const look = async (): Promise<typeof seen> => ({
      file: await stampOf(file),
      modules: await stampsOf(modules),
    });
    while (!closed) {
      await sleep(POLL_MS, undefined, { ref: false });
      const found = await look();
      const isNewEdit = !isDeepStrictEqual(found, seen);
      if (!isNewEdit && (last.state === 'applied' || steadyNow() < last.retryAt)) continue;
      await sleep(SETTLE_MS, undefined, { ref: false });
      const written = await readConfigFile(file);
      if (!isDeepStrictEqual(await look(), found)) continue;
      await apply(written)
        .catch((error: unknown) => withdraw(written, messageOf(error), isNewEdit))
        .catch((error: unknown) => log.error({ error: messageOf(error) }, 'A reload failed'));
      seen = found;
      if (isDeepStrictEqual(modules, modulesOf(applied))) continue;
      modules = modulesOf(applied);
      seen.modules = await stampsOf(modules);
    }
  }

  if (first.file) void follow(first.file);
  return {
    problems: () => (last.state === 'failed' ? [NOT_APPLIED] : []),
    close: () => void (closed = true),
  };
}
