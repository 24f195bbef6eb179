import { statSync, unwatchFile, watchFile } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Logger } from '@hintgate/protocol';
import { loadConfig, type Config } from './load';

const POLL_MS = 250;
/** A file that is being written must rest this long, or half of it could pass for the whole. */
const SETTLE_MS = 150;

/** A module's code is as much a part of the config as the file that names it. */
function filesOf({ file, sources }: Config): string[] {
  const modules = sources.map(({ settings }) => settings.type === 'module' && settings.path);
  return [...new Set([file, ...modules])].filter((path) => typeof path === 'string');
}

/**
 * Calls `apply` with each new valid config. A broken one is logged and the old one stays, as it
 * does if `apply` throws. Returns the way to stop.
 */
export function watchConfig(
  first: Config,
  log: Logger,
  apply: (config: Config) => void | Promise<void>,
): () => void {
  const { file, options } = first;
  if (!file) return () => {};
  let watched: string[] = [];
  const stamp = (): string =>
    watched
      .map((path) => statSync(path, { throwIfNoEntry: false }))
      .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
      .join();
  let stopped = false;
  let reloading = Promise.resolve();

  async function reload(): Promise<void> {
    const before = stamp();
    await sleep(SETTLE_MS);
    try {
      const config = await loadConfig(options);
      if (stopped || stamp() !== before) return;
      watch(filesOf(config));
      await apply(config);
      log.info({ file }, 'The config was reloaded');
      const fixed = (
        ['redis', 'redis_cache', 'redis_cache_mb', 'store', 'cache_mb'] as const
      ).filter((key) => config[key] !== first[key]);
      if (fixed.length > 0)
        log.warn({ settings: fixed }, 'These settings change at the next start');
    } catch (error) {
      log.error({ error: messageOf(error) }, 'The new config is broken, so the old one stays');
    }
  }

  // Polling follows files that editors and orchestrators replace, which change events do not.
  const changed = (): void => {
    reloading = reloading.then(reload);
  };
  function watch(paths: string[]): void {
    for (const path of watched) if (!paths.includes(path)) unwatchFile(path, changed);
    for (const path of paths) {
      if (!watched.includes(path))
        watchFile(path, { interval: POLL_MS, persistent: false }, changed);
    }
    watched = paths;
  }
  watch(filesOf(first));
  return () => {
    stopped = true;
    watch([]);
  };
}
