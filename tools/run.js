// Runs one of the TypeScript programs under test/, such as the benchmarks.
import { mkdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const [program] = process.argv.splice(2, 1);
const outdir = resolve('.cache', `${basename(program, '.ts')}-${basename(resolve(program, '..'))}`);
mkdirSync(outdir, { recursive: true });
await build({
  entryPoints: { main: program },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  logLevel: 'warning',
});
await import(pathToFileURL(resolve(outdir, 'main.js')).href);
