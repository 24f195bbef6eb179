// dist/types: the declarations of `hintgate` and `hintgate/client`.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';

const FOLDER = 'dist/types';
const ENTRIES = { client: 'client/src/client', source: 'sources/src/module/source.entry' };

await promisify(execFile)(process.execPath, [
  'node_modules/typescript/bin/tsc',
  '-p',
  'tsconfig.types.json',
]);

/** A consumer has none of our aliases, and Node's own resolution wants an extension. */
function portable(specifier, file) {
  if (specifier === '..' || specifier === '.') return `${specifier}/index.js`;
  if (specifier.startsWith('.')) return `${specifier}.js`;
  const [, library, module = 'index'] = /^@hintgate\/([^/]+)(?:\/(.+))?$/.exec(specifier) ?? [];
  if (!library) return specifier;
  const target = relative(dirname(file), join(FOLDER, library, 'src', module));
  return `./${target.replaceAll(sep, '/')}.js`;
}

for (const name of readdirSync(FOLDER, { recursive: true })) {
  if (!name.endsWith('.d.ts')) continue;
  const file = join(FOLDER, name);
  const text = readFileSync(file, 'utf8').replace(
    /(?<=\bfrom |\bimport[ (])(['"])(.+?)\1/g,
    (_whole, _quote, specifier) => `'${portable(specifier, file)}'`,
  );
  writeFileSync(file, text);
}

for (const [name, entry] of Object.entries(ENTRIES)) {
  writeFileSync(join(FOLDER, `${name}.d.ts`), `export * from './${entry}.js';\n`);
}
