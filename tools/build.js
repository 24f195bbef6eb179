// Bundles our own code into dist/. Each `NAME.entry.ts` is a program or a module of the package,
// and becomes dist/NAME.js. Each script in tools/build/ then adds one further part.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// esbuild emits no decorator metadata, and Nest's injection needs it.
const decorators = {
  name: 'decorators',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(controller|module|guard|filter|service)\.ts$/ }, async (file) => {
      const { code } = await transformFile(file.path, {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      });
      return { contents: code };
    });
  },
};

const entries = ['apps', 'libs'].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.entry.ts'))
    .map((file) => ({ in: join(folder, file), out: basename(file, '.entry.ts') })),
);

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: entries,
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  plugins: [decorators],
  logLevel: 'warning',
});

await Promise.all(readdirSync('tools/build').map((part) => import(`./build/${part}`)));
