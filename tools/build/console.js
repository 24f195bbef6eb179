import { build } from 'esbuild';

await build({
  entryPoints: [
    { in: 'apps/console/src/index.html', out: 'index' },
    { in: 'apps/console/src/console.tsx', out: 'console' },
    { in: 'apps/console/src/styles/console.css', out: 'console' },
  ],
  loader: { '.html': 'copy' },
  outdir: 'dist/console',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});
