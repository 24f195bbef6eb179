import { existsSync, readFileSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { messageOf, type Logger } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';

export function contentOf(path: string): string {
  if (!existsSync(path)) throw new Error(`there is no file ${path}. Correct its path.`);
  return digest(readFileSync(path, 'base64'));
}

let offered = false;

/** Run by npx or in a container, the package is not installed beside the module that imports it. */
function offerOwnPackage(): void {
  const url = pathToFileURL(createRequire(import.meta.url).resolve('#dist/source.js')).href;
  const hook = `export const resolve = (name, context, next) =>
    next(name === 'hintgate' ? ${JSON.stringify(url)} : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  offered = true;
}

/** The content is part of the URL, so that a changed file is loaded anew. */
export async function load(path: string): Promise<unknown> {
  const url = `${pathToFileURL(path).href}?${contentOf(path)}`;
  const loaded = (await import(url).catch((error: unknown) => {
    if (!messageOf(error).includes("Cannot find package 'hintgate'")) throw error;
    if (!offered) offerOwnPackage();
    // A failure is remembered under its URL.
    return import(`${url}&again`);
  })) as { default?: unknown };
  return loaded.default;
}

const guarded = new Set<string>();

/**
 * An error from a module's own timer or promise is logged, and does not end the process. A promise
 * that nobody awaited, such as a failed `fetch`, often bears no trace of whose it was.
 */
export function surviveErrorsOf(path: string, log: Logger): void {
  if (guarded.size === 0) {
    process.on('uncaughtException', (error: Error | undefined, origin) => {
      const file = [...guarded].find((name) => error?.stack?.includes(name));
      if (!file && origin !== 'unhandledRejection') throw error;
      log.error({ module: file, error: messageOf(error) }, 'An error was thrown outside a request');
    });
  }
  guarded.add(path).add(pathToFileURL(path).href);
}
