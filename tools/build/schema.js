// The JSON Schemas from which editors check and complete hintgate.yaml and knowledge files.
import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import * as z from 'zod';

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

/** Text in a knowledge file may be a bare number or boolean. */
function allowScalar({ jsonSchema: schema }) {
  if (schema.type === 'string' && schema.maxLength) schema.type = ['string', 'number', 'boolean'];
}

const outdir = resolve('dist/config-schema');
await build({
  entryPoints: {
    schema: 'libs/runtime/src/config/schema.ts',
    knowledge: 'libs/protocol/src/knowledge.ts',
  },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  logLevel: 'warning',
});
const { configSchema } = await import(pathToFileURL(resolve(outdir, 'schema.js')).href);
const { knowledgeFile } = await import(pathToFileURL(resolve(outdir, 'knowledge.js')).href);
rmSync(outdir, { recursive: true });

function publish(name, title, source, override) {
  const options = { io: 'input', target: 'draft-7', unrepresentable: 'any', override };
  const titled = { title, ...z.toJSONSchema(source, options) };
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(titled, null, 2)}\n`);
}

publish('hintgate', 'Hintgate configuration', configSchema, allowVariable);
publish('knowledge', 'Hintgate team knowledge', knowledgeFile, allowScalar);
