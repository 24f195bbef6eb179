import { createRequire } from 'node:module';

/** The file that `NAME.entry.ts` is built into. */
export const programPath = (name: string): string =>
  createRequire(import.meta.url).resolve(`#dist/${name}.js`);

/** A child must not inherit the preloaded modules or the debugger's port of its parent. */
export const childEnvironment = (): NodeJS.ProcessEnv => ({ ...process.env, NODE_OPTIONS: '' });
