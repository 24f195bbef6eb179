// Bundles the product into dist/. Each `NAME.entry.ts` is a program or a module of the package,
// and becomes dist/NAME.js. Each script in tools/build/ then adds one further part.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { bundling } from './bundle.js';
import { noticesFor } from './notices.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const entries = ['apps', 'libs'].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.entry.ts'))
    .map((file) => ({ in: join(folder, file), out: basename(file, '.entry.ts') })),
);

/** These are on the way to every first answer, so they load nothing that only another one needs. */
const isBundledAlone = ({ out }) => ['hintgate', 'sqlite-reader'].includes(out);
const groups = [
  ...entries.filter(isBundledAlone).map((entry) => [entry]),
  entries.filter((entry) => !isBundledAlone(entry)),
];

rmSync('dist', { recursive: true, force: true });
const bundles = await Promise.all(
  groups.map((entryPoints, group) =>
    build({
      ...bundling,
      entryPoints,
      outdir: 'dist',
      chunkNames: `chunks/${group}/[name]-[hash]`,
    }),
  ),
);
const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(bundled));

await Promise.all(readdirSync('tools/build').map((part) => import(`./build/${part}`)));
