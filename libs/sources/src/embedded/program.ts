import { createRequire } from 'node:module';

/** The file that `NAME.entry.ts` is built into. */
export const programPath = (name: string): string =>
  createRequire(import.meta.url).resolve(`#dist/${name}.js`);

/**
 * A child must not inherit the preloaded modules or the debugger's port of its parent. It opens no
 * connection, and reading a bundle of certificates would double the time that Node takes to start.
 */
export const childEnvironment = (): NodeJS.ProcessEnv => ({
  ...process.env,
  NODE_OPTIONS: '',
  NODE_EXTRA_CA_CERTS: undefined,
});
