// dist/hintgate.schema.json, from which editors check and complete hintgate.yaml.
import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { z } from 'zod';

const VARIABLE = String.raw`\$\{`;

/** Any setting may be written as `${NAME}`. */
function allowVariable({ jsonSchema: schema }) {
  if (schema.type === 'string') {
    if (schema.pattern) schema.pattern += `|${VARIABLE}`;
    if (schema.minLength > 1) delete schema.minLength;
    delete schema.format;
  } else if (['integer', 'number', 'boolean'].includes(schema.type) && !('const' in schema)) {
    Object.assign(schema, { type: [schema.type, 'string'], pattern: VARIABLE });
  }
}

const outdir = resolve('dist/config-schema');
await build({
  entryPoints: ['libs/runtime/src/config/schema.ts'],
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  logLevel: 'warning',
});
const { configSchema } = await import(pathToFileURL(resolve(outdir, 'schema.js')).href);
rmSync(outdir, { recursive: true });

const schema = z.toJSONSchema(configSchema, {
  io: 'input',
  target: 'draft-7',
  unrepresentable: 'any',
  override: allowVariable,
});
const titled = { title: 'Hintgate configuration', ...schema };
writeFileSync('dist/hintgate.schema.json', `${JSON.stringify(titled, null, 2)}\n`);
