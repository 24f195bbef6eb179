// The client is one file with no imports, so that a page or a plug-in can load it as it is.
import { build } from 'esbuild';

await build({
  entryPoints: ['libs/client/src/client.ts'],
  outfile: 'dist/client.js',
  bundle: true,
  format: 'esm',
  target: 'es2017',
  logLevel: 'warning',
});
