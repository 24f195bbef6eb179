import { existsSync, readFileSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { messageOf, type Logger } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';

export function contentDigest(path: string): string {
  if (!existsSync(path)) throw new Error(`there is no file ${path}. Correct its path.`);
  return digest(readFileSync(path, 'base64'));
}

let isOwnPackageOffered = false;

/** Run by npx or in a container, the package is not installed beside the module that imports it. */
function offerOwnPackage(): void {
  const url = pathToFileURL(createRequire(import.meta.url).resolve('#dist/source.js')).href;
  const hook = `export const resolve = (name, context, next) =>
    next(name === 'hintgate' ? ${JSON.stringify(url)} : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  isOwnPackageOffered = true;
}

/** The content is part of the URL, so that a changed file is loaded anew. */
export async function load(path: string): Promise<unknown> {
  const url = `${pathToFileURL(path).href}?${contentDigest(path)}`;
  const loaded = (await import(url).catch((error: unknown) => {
    if (!messageOf(error).includes("Cannot find package 'hintgate'")) throw error;
    if (!isOwnPackageOffered) offerOwnPackage();
    // Node remembers a failed import under its URL, so the second try needs another.
    return import(`${url}&again`);
  })) as { default?: unknown };
  return loaded.default;
}

const modulePaths = new Set<string>();

/**
 * An error from a module's own timer or promise is logged, and does not end the process. A promise
 * that nobody awaited, such as a failed `fetch`, often bears no trace of whose it was.
 */
export function surviveErrorsOf(path: string, log: Logger): void {
  if (modulePaths.size === 0) {
    process.on('uncaughtException', (error: Error | undefined, origin) => {
      const file = [...modulePaths].find((name) => error?.stack?.includes(name));
      if (!file && origin !== 'unhandledRejection') throw error;
      log.error({ module: file, error: messageOf(error) }, 'An error was thrown outside a request');
    });
  }
  modulePaths.add(path).add(pathToFileURL(path).href);
}
